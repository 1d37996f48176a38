import { stemmer } from '@orama/stemmers/portuguese';
import { Language } from '../language.js';
import { wordList } from '../language-pack.js';
import { neutralSift } from './neutral.js';

const stopwords = wordList(`
  a à agora aí ainda al além algo alguém algum alguma algumas alguns ali ambas ambos antes ao aos apenas apesar após aquela
  aquelas aquele aqueles aqui aquilo as às assim até através bem cá cada cerca com como contra contudo cuja cujo da
  daquela daquele das de dela delas dele deles dentro depois desde dessa dessas desse desses desta destas deste destes
  deve devem devido disse disso diz do dois dos duas durante e é ela elas ele eles em embora enquanto então entre
  entretanto era eram essa essas esse esses esta está estamos estão estar estas estava estavam este estes esteve estou
  et etc eu faz fazem fazer fez foi for fora foram fosse há havia hoje houve isso isto já lá lhe lhes logo mais mas me
  menos mesma mesmas mesmo mesmos meu meus minha minhas muita muitas muito muitos na nada não naquela naquele nas nem
  nenhum nenhuma nessa nesse nesta neste ninguém no nos nós nossa nossas nosso nossos num numa nunca o onde ontem os ou
  outra outras outro outros para pela pelas pelo pelos perante pode podem poderá pois por porém porque portanto pouco
  quais qual qualquer quando quanto quase que quem são se seja sejam sem sempre sendo ser será serão seria seu seus si
  sido sim só sob sobre somos sou sua suas tais tal talvez também tanto tão te tem têm temos tendo tenha tenho ter terá
  teu teve tinha tinham toda todas todo todos três tu tua tudo um uma umas uns vai vão várias vários vez você vocês vos
`);

function singular(word: string): string {
  if (word.length < 4 || !word.endsWith('s')) return word;
  if (/[õã]es$/.test(word)) return `${word.slice(0, -3)}ão`;
  if (/[ae]is$/.test(word)) return `${word.slice(0, -2)}l`;
  if (word.endsWith('ns')) return `${word.slice(0, -2)}m`;
  if (/[aeiou][rz]es$/.test(word)) return word.slice(0, -2);
  return /[aeo]s$/.test(word) ? word.slice(0, -1) : word;
}

export default new Language({
  code: 'pt',
  stopwords,
  abbreviations: wordList('al dr dra etc fig pág pp prof sr sra vol'),
  nounLinks: wordList('de do da dos das'),
  trailingAdjectives: true,
  participles: /(?:[aií]d|t)[oa]s?$/,
  stem: stemmer,
  singular,
  tagger: () => import('../../../models/tagger-pt.json'),
  sift: neutralSift,
});
