import { stemmer } from '@orama/stemmers/spanish';
import { Language } from '../language.js';
import { wordList } from '../language-pack.js';
import { neutralSift } from './neutral.js';

const stopwords = wordList(`
  a además ahí ahora al algo alguien algún alguna algunas alguno algunos allí ambas ambos ante antes aquel aquella
  aquellas aquello aquellos aquí así asimismo aun aún aunque ayer bajo bien cada casi como cómo con contra cual cuál
  cuales cualquier cuando cuándo cuanto cuya cuyas cuyo cuyos de debe deben debido del demás dentro desde después dice
  dicha dicho dijo donde dónde dos durante e el él ella ellas ello ellos embargo en entonces entre era eran eres es esa
  esas ese eso esos esta está ésta estaba estaban estamos están estar estas este éste esto estos estoy et etc fue fuera
  fueron ha haber había habían habrá hace hacen hacer hacia han has hasta hay haya he hemos hizo hoy hubo incluso la las
  le les lo los luego más me mediante menos mi mí mientras mis misma mismas mismo mismos mucha muchas mucho muchos muy
  nada nadie ni ningún ninguna no nos nosotros nuestra nuestras nuestro nuestros nunca o otra otras otro otros para
  permite pero poco podría por porque pudo puede pueden pues que qué quien quién quienes se sea sean según ser será
  serán sería si sí sido siempre siendo sin sino sobre solo sólo somos son soy su sus tal tales también tampoco tan
  tanto te tener tenía ti tiene tienen toda todas todavía todo todos tras través tres tu tú tus tuvo u un una unas uno
  unos usted ustedes va van varias varios vez y ya yo
`);

function singular(word: string): string {
  if (word.length < 4 || !/[aeo]s$/.test(word)) return word;
  if (word.endsWith('iones')) return `${word.slice(0, -4)}ón`;
  if (/[aeiou]ces$/.test(word)) return `${word.slice(0, -3)}z`;
  return word.slice(0, /[aeiou][dlnry]es$/.test(word) ? -2 : -1);
}

export default new Language({
  code: 'es',
  stopwords,
  abbreviations: wordList('al dr dra ee etc fig pág pp prof sr sra ud uu vol'),
  nounLinks: wordList('de del'),
  trailingAdjectives: true,
  participles: /(?:[aií]d|t|ch)[oa]s?$/,
  stem: stemmer,
  singular,
  tagger: () => import('../../../models/tagger-es.json'),
  sift: neutralSift,
});
