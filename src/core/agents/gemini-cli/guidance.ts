import type { Guidance } from '../../agent-kit/agent'
import { realReadFile, shrinkBlankLines } from '../../agent-kit/guidance-steps'
import { whyNotLoaded } from '../../agent-kit/not-loaded'
import type { Run, SourceDetails } from '../../agent-kit/run'
import type { Root } from '../../agent-kit/types'
import { notRead } from '../../agent-kit/verdicts'
import { codeUnitOrder } from '../../text/order'
import type { SourceFile } from '../../text/source-file'
import { SPACE } from '../../text/space'
import { concat, join, joinSent, Text, wrap } from '../../text/text'
import { code, list } from '../../text/words'
import { extensionsOf } from './extensions'
import {
  markedRoot,
  MEMORY,
  memoryFiles,
  namesDownTo,
  namesIn,
  openNew,
  refuse,
  rootOf,
  workspaceFolders,
  workspaceOf,
} from './files'
import { Importer } from './imports'
import { passesOver } from './passed-over'
import { inPersonal } from './places'
import { settingsOf } from './settings'
import { relyOn } from './trust'

const byPath = (a: SourceFile, b: SourceFile): number => codeUnitOrder(a.path, b.path)

export function guidance(run: Run): Guidance {
  const { trust, isFlat } = settingsOf(run)
  const workspace = workspaceFolders(run)
  const loaded = new Map<string, string>()

  function ifTrusted(paths: readonly string[]): SourceFile[] {
    if (trust.refusal) {
      const taken = new Set(loaded.values())
      refuse(
        run,
        paths.filter((at) => !taken.has(at)),
        notRead('needs trust', trust.refusal, 'untrusted'),
      )
      return []
    }
    const files = openNew(run, loaded, paths)
    if (files.length > 0) relyOn(run, trust)
    return files
  }

  const personal = openNew(run, loaded, namesIn(run, inPersonal(run)))
  const extension = openNew(run, loaded, extensionFiles(run))
  const project = ifTrusted(workspace.flatMap((folder) => namesDownTo(run, rootOf(run, folder), folder))).sort(byPath)
  const memory = openNew(run, loaded, memoryFiles(run), MEMORY)
  const nested = ifTrusted(namesOnRead(run, workspace))

  const importer = new Importer(run, new Set(loaded.values()))
  function group(files: readonly SourceFile[], form: 'flat' | 'tree', details?: SourceDetails): Text {
    const blocks = files.flatMap((file) => {
      run.read(file.path, details)
      const text = importer[form](file, rootOf(run, run.path.dirname(file.path))).trim(SPACE.javascript)
      return text.value
        ? wrap`--- Context from: ${file.path} ---\n${text}\n--- End of Context from: ${file.path} ---`
        : []
    })
    return join(blocks, '\n\n')
  }

  const form = isFlat ? 'flat' : 'tree'
  const inSystem = systemPiece(group(personal, form), group(memory, form, MEMORY))
  const inMessage = loadedContext(
    tagged('extension_context', group(extension, form)),
    tagged('project_context', group(project, form)),
  )
  run.assume('No MCP server gives instructions. Gemini CLI would add those after the project’s files.')
  return {
    root: projectRoot(run),
    preamble: joinSent([inSystem, inMessage], '\n\n'),
    onRead: between('--- Newly Discovered Project Context ---', group(nested, 'tree'), '--- End Project Context ---'),
    passesOver: (at) => passesOver(run, workspace, at),
  }
}

function extensionFiles(run: Run): string[] {
  const sent = extensionsOf(run).flatMap(({ plugin, files }) => {
    const details = { plugin: plugin.name, scope: 'personal' } as const
    const reason = whyNotLoaded(plugin)?.reason
    if (!reason) return files.filter((at) => run.read(at, details))
    const verdict =
      plugin.state === 'disabled'
        ? notRead('extension switched off', reason, 'switched-off')
        : notRead('extension not loaded', reason, 'invalid')
    refuse(run, files, verdict, details)
    return []
  })
  return sent.sort(codeUnitOrder)
}

function namesOnRead(run: Run, workspace: readonly string[]): string[] {
  const file = realReadFile(run)
  const folder = file && workspaceOf(run, workspace, file)
  if (!file || !folder) return []
  return namesDownTo(run, rootOf(run, folder), run.files.isFolder(file) ? file : run.path.dirname(file))
}

function systemPiece(personal: Text, memory: Text): Text {
  if (memory.value === '') return shrinkBlankLines(loadedContext(personal))
  const index = between(
    '--- Private Project Memory Index (private, not committed to repo) ---',
    memory,
    '--- End Private Project Memory Index ---',
  )
  return shrinkBlankLines(loadedContext(tagged('global_context', personal), tagged('user_project_memory', index)))
}

function loadedContext(...parts: Text[]): Text {
  return tagged('loaded_context', joinSent(parts, '\n'))
}

function tagged(tag: string, text: Text): Text {
  return between(`<${tag}>`, text, `</${tag}>`)
}

function between(firstLine: string, text: Text, lastLine: string): Text {
  return text.value === '' ? Text.empty : concat([`${firstLine}\n`, text, `\n${lastLine}`])
}

function projectRoot(run: Run): Root {
  const markers = list(settingsOf(run).markers.map(code), 'or') || 'a boundary marker'
  const path = markedRoot(run, run.realCwd)
  return path
    ? {
        path,
        reason: `The nearest folder that holds ${markers}. Settings and skills come from the working folder only.`,
      }
    : { path: run.realCwd, reason: `No folder here or above holds ${markers}, so Gemini CLI does not look upward.` }
}
