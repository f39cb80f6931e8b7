import path from 'node:path'
import type { Host } from './host'

type Variables = Host['env']

/**
 * The environment with the login shell's variables added, which an app started from a launcher lacks.
 * What the app was started with wins, because that is what a terminal passed on.
 */
export async function withLoginShell(own: Variables): Promise<Variables> {
  const { shellEnv } = await import('shell-env')
  const shell = await shellEnv(own.SHELL)
  return { ...shell, ...own, PATH: [own.PATH, shell.PATH].filter(Boolean).join(path.delimiter) }
}
