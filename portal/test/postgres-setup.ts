import { lacksPostgres, startPostgres } from './support/services.js';

export default async function setup(project) {
  if (lacksPostgres()) return undefined;
  const { url, stop } = await startPostgres();
  project.provide('postgresUrl', url);
  return stop;
}
