import { workerData } from 'piscina';
import { createBatchRunner, type Job } from './batch.js';
import { loadOptions } from './extractor-spec.js';

const job: Job = workerData;

export default loadOptions(job.spec).then((options) => createBatchRunner(job, options));
