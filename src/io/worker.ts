import { workerData } from 'piscina';
import { createBatchRunner } from './batch.js';

export default createBatchRunner(workerData);
