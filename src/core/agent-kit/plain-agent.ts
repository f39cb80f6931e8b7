// Makes an `Agent` of a declaration, in which each name and folder is written once.
import type { SourceFile } from '../text/source-file'
import type { Text } from '../text/text'
import type { Agent, Guidance, Skills } from './agent'
import { firstMatch } from './guidance-steps'
import { personalPlaces } from './personal-places'
import type { Run } from './run'
import { skillsByRules, type SkillRules } from './skill-folders'
import type { Verdict } from './types'
import type { FolderWalk } from './walks'
import { isInProject, pathAt, personalPaths, type Where } from './where'

/** The file that a folder gives. One that cannot be read has no `file`, and still hides the others. */
export interface Taken {
  path: string
  file?: SourceFile
  isPersonal?: boolean
}

interface GuidanceRules {
  /** In each folder, the first of these that is there is taken. */
  names: readonly string[]
  /** Its file comes before the project's. */
  personalFolder: Where
  walk(run: Run): FolderWalk
  text(run: Run, taken: readonly Taken[]): Text
  /** What it attaches once it has read a file. */
  onRead?: { walk(run: Run): string[]; text(run: Run, taken: readonly Taken[]): Text }
  system?(run: Run): Guidance['system']
  /** Why a file that it never looks at is left out, where the general reasons would be wrong or vague. */
  passesOver?(run: Run, path: string): Verdict | undefined
}

export interface Declaration extends Omit<Agent, 'names' | 'personal' | 'guidance' | 'skills'> {
  guidance: GuidanceRules
  skills: SkillRules & {
    /** Adds what is not in folders of skills, such as prompt templates. */
    more?(run: Run, skills: Skills): Partial<Skills>
  }
  /** The other files and folders that its code reads, so that Foreword lists them and keeps their history. */
  alsoReads?: Partial<Record<'system' | 'settings' | 'commands', readonly Where[]>>
}

export function plainAgent({ guidance, skills, alsoReads = {}, ...rest }: Declaration): Agent {
  // The name that most agents share is the one to suggest.
  const suggested = guidance.names.includes('AGENTS.md') ? 'AGENTS.md' : (guidance.names[0] ?? '')
  return {
    ...rest,
    names: {
      files: [...new Set([suggested, ...guidance.names])],
      skills: skills.folders.filter(isInProject),
      system: alsoReads.system?.filter(isInProject),
      settings: alsoReads.settings?.filter(isInProject),
      commands: alsoReads.commands?.filter(isInProject),
    },
    personal(run) {
      const own = (name: string): string => run.path.join(pathAt(run, guidance.personalFolder), name)
      return personalPlaces({
        files: guidance.names.map(own),
        preferred: own(suggested),
        skills: personalPaths(run, skills.folders),
        system: personalPaths(run, alsoReads.system),
        settings: personalPaths(run, alsoReads.settings),
        commands: personalPaths(run, alsoReads.commands),
      })
    },
    guidance: (run) => guidanceByRules(run, guidance),
    skills(run) {
      const inFolders = skillsByRules(run, skills)
      return { ...inFolders, ...skills.more?.(run, inFolders) }
    },
  }
}

function guidanceByRules(run: Run, rules: GuidanceRules): Guidance {
  const { root, folders, because } = rules.walk(run)
  const takenFrom = (folder: string): Taken[] => {
    const match = firstMatch(run, folder, rules.names, { because: because?.(folder) })
    return match ? [match] : []
  }
  const personal = takenFrom(pathAt(run, rules.personalFolder))
  const marked = (taken: Taken): Taken => ({ ...taken, isPersonal: taken.path === personal[0]?.path })
  return {
    root,
    preamble: rules.text(run, [...personal, ...folders.flatMap(takenFrom)].map(marked)),
    onRead: rules.onRead?.text(run, rules.onRead.walk(run).flatMap(takenFrom).map(marked)),
    system: rules.system?.(run),
    passesOver: (at) => rules.passesOver?.(run, at),
  }
}
