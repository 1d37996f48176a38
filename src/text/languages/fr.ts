import { stemmer } from '@orama/stemmers/french';
import { Language } from '../language.js';
import { wordList } from '../language-pack.js';

const elisions = wordList('c d j l m n s t qu jusqu lorsqu puisqu quoiqu');

const stopwords = wordList(`
  a à afin ai aient ainsi ait al alors après assez au aucun aucune aujourd'hui auparavant auprès auquel aura auraient aurait
  auront aussi autant autour autre autres aux auxquelles auxquels avaient avais avait avant avec avez avoir avons ayant
  beaucoup bien c ça car ce ceci cela celle celle-ci celles celles-ci celui celui-ci cependant certain certaine certaines
  certains ces cet cette ceux ceux-ci chacun chacune chaque chez comme comment concernant contre d dans davantage de
  déjà depuis derrière des dès désormais desquelles desquels deux devant devrait différentes différents dit doit doivent
  donc dont du duquel durant également elle elles en encore enfin ensuite entre envers environ es est et étaient étais
  était étant etc été êtes être eu eut eux faire faisant fait faite faites faits faut fois font furent fut grâce hier
  hors ici il ils jamais je jusque l la là laquelle le lequel les lesquelles lesquels leur leurs lors lorsque lui ma
  mais malgré me même mêmes mes mieux moi moins mon montre montrent montrons ne néanmoins ni non nos notamment notre
  nous on ont ou où outre par parce parfois parmi particulièrement partir pas pendant permet permettant permettent
  permettre peu peut peut-être peuvent plus plusieurs plutôt pour pourquoi pourra pourrait pourtant près présente
  présentons presque propose proposons pu puis puisque quand quant que quel quelle quelles quelque quelques quels qui
  quoi rien sa sans se selon sera seraient serait seront ses seulement si sien sinon soi soient soit sommes son sont
  sous souvent suis sur surtout ta tandis tant te tel telle telles tels tes toi ton toujours tous tout toute toutefois
  toutes travers très trois trop tu un une unes uns va vers via voici voilà voire vont vos votre vous y
`).concat(elisions.map((word) => `${word}'`));

const INVARIABLE =
  /(?:ss|ès|^(?:temps|corps|cours|discours|parcours|concours|pays|sens|fois|mois|poids|bois|biais|fonds|corpus|virus|processus|consensus|campus|paris|français|anglais|univers|avis|souris|taux|faux))$/;

function singular(word: string): string {
  if (word.length < 4 || INVARIABLE.test(word)) return word;
  if (word.endsWith('s') || /(?:eau|[^a-z]jeu|^jeu|ieu|enjeu|yau|ériau)x$/.test(word)) return word.slice(0, -1);
  return word === 'travaux' ? 'travail' : word.replace(/aux$/, 'al');
}

export default new Language({
  code: 'fr',
  stopwords,
  acronyms: wordList('AI UE SI SE CE ES'),
  abbreviations: wordList('al av cf dr éd etc ex fig mlle mme mm p pp pr st ste vol'),
  elisions,
  nounLinks: wordList("de d' à en par du des"),
  trailingAdjectives: true,
  participles: /(?:é|i|u|it|is|ant)e?s?$/,
  stem: stemmer,
  singular,
  tagger: () => import('../../../models/tagger-fr.json'),
  sift: () => import('../../../models/sift-fr.json'),
});
