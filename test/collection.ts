import { seededRandom } from '../src/training/random.js';

const FIELDS = {
  hydrology: ['river discharge', 'flood plain', 'groundwater recharge', 'sediment transport', 'snow melt'],
  astronomy: ['dark matter', 'stellar wind', 'galaxy cluster', 'radio telescope', 'neutron star'],
  medicine: ['blood pressure', 'kidney failure', 'insulin resistance', 'heart valve', 'bone density'],
};
const SITES = ['northern station', 'coastal laboratory', 'mountain observatory', 'central hospital'];

/** A seeded collection with a house style: its keywords are the site, which sift would not pick, and a field that no text names. */
export function houseCollection(size, seed = 1) {
  const random = seededRandom(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  return Array.from({ length: size }, (_, index) => {
    const field = pick(Object.keys(FIELDS));
    const [first, second, third, site] = [pick(FIELDS[field]), pick(FIELDS[field]), pick(FIELDS[field]), pick(SITES)];
    const text = `We measure ${first} and relate it to ${second}. A statistical model of ${third} explains the seasonal variation in ${first}. The work was done at the ${site} in ${1000 * seed + index}.`;
    return {
      id: `d${index}`,
      lang: 'en',
      title: `Effects of ${second} on ${first}`,
      text,
      keywords: [field, site, first],
    };
  });
}
