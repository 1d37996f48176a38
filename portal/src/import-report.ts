import type { ImportReport } from './http/schemas.js';

const MAX_NOTES = 50;

export const emptyReport = (): ImportReport => ({ added: 0, updated: 0, unchanged: 0, skipped: 0, notes: [] });

export function note(report: ImportReport, message: string): void {
  if (report.notes.length < MAX_NOTES) report.notes.push(message);
  else report.notes[MAX_NOTES] = 'More notes like these are left out.';
}

export function skip(report: ImportReport, what: string, reason: string): void {
  report.skipped++;
  note(report, `${what.slice(0, 100)}: ${reason}`);
}
