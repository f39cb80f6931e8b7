import { useAnswer } from './use-answer'

/** A filter's text, with a path such as `~/code` written out as the paths that it is held against are. */
export function usePathFilter(typed: string): string {
  const mayBePath = /^\s*(?:["'`“‘~$%\\]|file:|[a-z]:[\\/])/i.test(typed)
  const { value, earlier } = useAnswer('paths.read', mayBePath ? { typed } : undefined)
  return value ?? earlier ?? typed
}
