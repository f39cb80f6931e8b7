// What an agent loads besides guidance files and skills: plain data, and the steps that several agents share.
import { isRecord, valueAt } from '../formats/json'
import type { SkillState } from './types'

export type PluginState = 'loaded' | 'disabled' | 'untrusted' | 'shadowed' | 'failed'

/** A plugin, an extension or a package: a folder of things that the user has installed as one. */
export interface Plugin {
  /** As the agent's settings name it. */
  id: string
  /** What its skills and other items give as their `plugin`. */
  name: string
  /** `failed` means that it is turned on, and still does not load. */
  state: PluginState
  /** Required unless it is loaded. */
  reason?: string
  /** Where its files are, or would be taken from. */
  folder?: string
  /** The settings file or record that turns it on or off. */
  decidedIn?: string
  scope: 'personal' | 'project'
}

/** `code` is a program that the agent runs inside itself, and `setting` is text from a settings file. */
export type ExtraKind = 'sub-agent' | 'output-style' | 'setting' | 'hook' | 'mcp-server' | 'code'

/** `sent` is in the first request whole, `runs` adds text that cannot be known, and `unused` is a style that is not chosen. */
export type ExtraState = SkillState | 'sent' | 'runs' | 'unused'

export interface Extra {
  kind: ExtraKind
  name: string
  /** Of a sub-agent, as sent. */
  description?: string
  /** The file that defines it, or that turns it on. */
  path?: string
  scope: 'personal' | 'project'
  plugin?: string
  state: ExtraState
  /** Required unless it is offered or sent. */
  reason?: string
  /** The file that shadows this one. */
  other?: string
  /** Its text in the first request, exactly as the model gets it. */
  entry?: string
  /** It takes the place of the agent's built-in system prompt. */
  replacesPrompt?: boolean
}

type Origin = Pick<Extra, 'path' | 'scope' | 'plugin'>

/** Why something does not run, if it does not. */
export type NotRun = Pick<Extra, 'state' | 'reason'> | undefined

const UNKNOWN = 'It adds text that cannot be known from your files.'

/** Only its name is taken. Its command, address and environment may hold keys. */
export function program(kind: 'hook' | 'mcp-server' | 'code', name: string, origin: Origin, notRun?: NotRun): Extra {
  return { kind, name, ...origin, state: 'runs', reason: UNKNOWN, ...notRun }
}

/** One handler in the usual map of hooks: `{ EVENT: [{ matcher?, hooks: [HANDLER] }] }`. */
export interface Hook {
  event: string
  matcher?: string
  /** Its place among the event's groups, and in its group. */
  position: [group: number, handler: number]
  /** Never put any of this in a preview. */
  handler: Record<string, unknown>
}

/** The handlers of these events. A group with no `hooks` is a handler itself, and whatever is malformed is passed over. */
export function hooksIn(map: unknown, events: readonly string[]): Hook[] {
  const listAt = (value: unknown, key: string): unknown[] => {
    const list = valueAt(value, key)
    return Array.isArray(list) ? list : []
  }
  return events.flatMap((event) =>
    listAt(map, event).flatMap((group, groupIndex) => {
      const matcher = valueAt(group, 'matcher')
      const handlers = valueAt(group, 'hooks') === undefined ? [group] : listAt(group, 'hooks')
      return handlers.flatMap((handler, index): Hook[] =>
        isRecord(handler)
          ? [
              {
                event,
                matcher: typeof matcher === 'string' ? matcher : undefined,
                position: [groupIndex, index],
                handler,
              },
            ]
          : [],
      )
    }),
  )
}
