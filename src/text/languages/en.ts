import { stem } from 'porter2';
import { Language } from '../language.js';
import { wordList } from '../language-pack.js';

// Function words, and the verbs and adverbs of academic prose that are never a topic. No nouns that could be one.
const stopwords = wordList(`
  'd 'll 'm 're 's 've a about above according accordingly across actually additionally after afterwards again against
  al albeit all allow allowed allowing allows almost along already also although always am among amongst an and another
  any anybody anyone anything anyway anywhere are aren't around as at away based be became because become becomes
  becoming been before behind being below beside besides between beyond both but by called came can can't cannot
  certain certainly cf clearly come comes concerning consequently consider considered considering considers could
  couldn't currently describe described describes despite did didn't different discuss discussed discusses do does
  doesn't doing don't done down due during e.g e.g. each eg either else elsewhere enough especially et etc even
  eventually ever every everybody everyone everything everywhere except few finally firstly following follows for found
  from further furthermore gave generally get gets getting give given gives giving go goes going gone got had hadn't has
  hasn't have haven't having he hence her here hereby herein hers herself him himself his how however i i.e i.e. ie if
  in include included includes including indeed inside instead into is isn't it its itself just known largely last
  latter least less let like likely made mainly make makes many may maybe me meanwhile merely might mine more moreover
  most mostly mr mrs ms much must my myself namely nearly neither never nevertheless no nobody none nonetheless nor not
  nothing now nowadays nowhere obtain obtained obtains of off often on once one ones only onto or other others otherwise
  ought our ours ourselves out over own particularly per perhaps possibly presented presents previously probably
  propose proposed proposes provide provided provides providing quite rather really recently regarding regardless
  relatively respectively said same say saying says secondly see seem seemed seems seen several shall she should
  shouldn't show showed showing shown shows significantly simply since so some somebody somehow someone something
  sometimes somewhat somewhere soon specifically still such take taken takes taking than that the their theirs them
  themselves then there thereafter thereby therefore therein thereof these they this those though three through
  throughout thus to today together told too took toward towards two typically under unless unlike until up upon us use
  used uses using usually various versus very via vs want wanted wants was wasn't we well went were weren't what whatever
  when whenever where whereas whereby wherein wherever whether which whichever while whilst who whoever whom whose why
  will with within without won't would wouldn't yes yesterday yet you your yours yourself yourselves
`);

const IRREGULAR = new Map(
  wordList(`
    analyses:analysis hypotheses:hypothesis theses:thesis syntheses:synthesis diagnoses:diagnosis crises:crisis
    prostheses:prosthesis metastases:metastasis axes:axis matrices:matrix vertices:vertex indices:index children:child
    women:woman men:man mice:mouse feet:foot teeth:tooth criteria:criterion phenomena:phenomenon corpora:corpus
    automata:automaton spectra:spectrum nuclei:nucleus stimuli:stimulus fungi:fungus loci:locus larvae:larva
    leaves:leaf wolves:wolf halves:half shelves:shelf knives:knife wives:wife lives:life viruses:virus buses:bus
    gases:gas biases:bias lenses:lens atlases:atlas campuses:campus statuses:status censuses:census caches:cache
    niches:niche avalanches:avalanche headaches:headache movies:movie cookies:cookie calories:calorie heroes:hero
    volcanoes:volcano tomatoes:tomato potatoes:potato mosquitoes:mosquito tornadoes:tornado echoes:echo apis:api
    gpus:gpu cpus:cpu menus:menu wikis:wiki taxis:taxi guis:gui kpis:kpi emojis:emoji topics:topic metrics:metric
    heuristics:heuristic characteristics:characteristic antibiotics:antibiotic plastics:plastic microplastics:microplastic
    clinics:clinic epidemics:epidemic pandemics:pandemic fabrics:fabric ceramics:ceramic critics:critic logics:logic
  `).map((pair) => pair.split(':') as [string, string]),
);
const NOT_PLURAL =
  /(?:ss|us|is|ics|\.js|^(?:news|series|species|bias|lens|atlas|canvas|chaos|diabetes|aids|sars|https|bayes|texas|mars|athens|kubernetes|wales|herpes|measles|rabies|cosmos|pancreas))$/;

function singular(word: string): string {
  const headStart = word.includes('-') ? word.lastIndexOf('-') + 1 : 0;
  const head = headStart > 0 ? word.slice(headStart) : word;
  const irregular = IRREGULAR.get(head);
  if (irregular) return word.slice(0, headStart) + irregular;
  if (head.length < 4 || !head.endsWith('s') || NOT_PLURAL.test(head)) return word;
  if (head.length > 4 && head.endsWith('ies')) return `${word.slice(0, -3)}y`;
  return word.slice(0, /(?:ss|x|ch|sh|zz)es$/.test(head) ? -2 : -1);
}

export default new Language({
  code: 'en',
  stopwords,
  acronyms: wordList('US IT WHO CAN AM AL ME'),
  expressions: wordList(`
    in_situ in_vivo in_vitro in_silico in_utero a_priori a_posteriori least_square least_squares land_use use_case
    use_cases substance_use drug_use alcohol_use quantum_well
  `).map((words) => words.replace('_', ' ')),
  abbreviations: wordList(`
    al approx apr aug capt cf co col corp dec dept dr eq eqs etc feb fig figs gen gov inc jan jr lt ltd mr mrs ms mt
    nov oct pp prof ref refs rep resp rev sec sen sept sgt sp spp sr st vol vs
  `),
  clitics: wordList('s d ll m re ve'),
  stem,
  singular,
  tagger: () => import('../../../models/tagger-en.json'),
  frequencies: () => import('../../../models/frequencies-en.json'),
  sift: () => import('../../../models/sift-en.json'),
});
