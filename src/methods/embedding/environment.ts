/** An environment variable, where the platform has them. An empty one counts as unset. */
export function environmentVariable(name: string): string | undefined {
  return globalThis.process?.env?.[name] || undefined;
}

/** A folder for what can be fetched again. It lies outside node_modules, which every install may wipe. */
export function cacheFolder(name: string): string {
  const home = environmentVariable('HOME') ?? '.';
  const base = environmentVariable('XDG_CACHE_HOME') ?? environmentVariable('LOCALAPPDATA') ?? `${home}/.cache`;
  return `${environmentVariable('KEYSIFT_CACHE') ?? `${base}/keysift`}/${name}`;
}
