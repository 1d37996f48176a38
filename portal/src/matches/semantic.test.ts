import { expect, onTestFinished, test } from 'vitest';
import { hasEncoder } from '../../../test/encoder.js';
import { startTestPortal } from '../../test/harness.js';
import { until } from '../../test/support/services.js';

test.skipIf(!hasEncoder)('with SEMANTIC_MATCHING, a call finds a researcher who shares none of its words', async () => {
  const scores = [];
  for (const SEMANTIC_MATCHING of ['false', 'true']) {
    const site = await startTestPortal({ SEMANTIC_MATCHING });
    onTestFinished(site.stop);
    const admin = await site.account('admin');
    await site.account('researcher', { name: 'Heart', profile: { interests: ['myocardial infarction'] } });
    await site.account('researcher', { name: 'Poet', profile: { interests: ['medieval poetry'] } });
    const { id } = await admin.ok('POST /api/opportunities', {
      title: 'Heart attacks',
      text: 'Help people survive heart attacks.',
      agency: 'Health',
    });
    const { items } = await until('the index', () => admin.ok(`GET /api/opportunities/${id}/matches`), 200, 500);
    scores.push(items[0]?.researcher.name === 'Heart' ? items[0].score : 0);
  }
  expect(scores[1]).toBeGreaterThan(scores[0]);
});
