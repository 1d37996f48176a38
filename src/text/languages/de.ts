import { stemmer } from '@orama/stemmers/german';
import { Language } from '../language.js';
import { wordList } from '../language-pack.js';
import { neutralSift } from './neutral.js';

const declined = (stems: string) =>
  wordList(stems).flatMap((stem) => ['e', 'em', 'en', 'er', 'es'].map((end) => stem + end));

const stopwords = wordList(`
  ab aber al allein allerdings als also am an anhand ans auch auf aufgrund aus außer außerdem bald bei beim bereits
  besonders bin bis bisher bist bzw d.h. da dabei dadurch dafür dagegen daher damals damit danach dann daran darauf
  daraus darf darin darüber darum darunter das dass daß davon dazu dein dem den denen denn dennoch der deren des deshalb
  dessen dich die dies dir doch dort drei du durch dürfen eben ebenfalls ebenso ein einmal er erst es et etwa etwas euch
  für ganz gar geben gegen gegenüber geht gemacht gerade gestern gewesen geworden gibt habe haben hat hatte hätte hatten
  hätten her heute hier hierbei hin hinter ich ihm ihn ihnen ihr im immer in indem innerhalb ins insbesondere ist ja je
  jedoch jetzt jeweils kann kaum kein können konnte könnte konnten könnten lassen lässt laut machen macht mal man mehr
  mein mich mir mit mittels muss muß müssen musste nach nachdem neben nein nicht nichts nie noch nun nur ob oder oft
  ohne sagt sagte schon sehr sei seien sein seit selbst sich sie sind so sodass sogar soll sollen sollte sollten somit
  sondern sonst sowie sowohl statt trotz trotzdem über um und uns unser unter usw viel vielleicht vom von vor während
  wann war wäre waren warum was weder wegen weil weiter wem wen wenig wenn wer werde werden wie wieder will wir wird wo
  wobei wohl wollen wollte worden wurde würde wurden würden z.b. zu zudem zum zunächst zur zwar zwei zwischen
`).concat(
  declined('all ander beid dein dies ein einig ihr jed jen kein manch mehrer mein sein solch unser viel weiter welch'),
);

export default new Language({
  code: 'de',
  stopwords,
  acronyms: ['MIT'],
  dottedOrdinals: true,
  abbreviations: wordList('abb abs al bzw ca dr etc evtl ggf inkl mio mrd nr prof sog st usw vgl'),
  capitalizesNouns: true,
  stem: stemmer,
  tagger: () => import('../../../models/tagger-de.json'),
  sift: neutralSift,
});
