import type { Guidance } from '../../agent-kit/agent'
import type { Run } from '../../agent-kit/run'
import { textOf, withoutBom } from '../../text/decode'
import type { SourceFile } from '../../text/source-file'
import { SPACE } from '../../text/space'
import { concat, wrap, type Text } from '../../text/text'
import { code } from '../../text/words'
import { withLinked } from './links'
import { instructionList } from './listing'
import { mainFiles, nestedFiles } from './main-files'
import { passesOver } from './passed-over'
import { matches, partsOf } from './patterns'
import { PARENTS, rootsOf } from './places'
import { noteListed, rulesOf } from './rules'
import { settingTexts } from './setting-texts'
import { profileFolder, profileFolders, settingsAt } from './settings'

export function guidance(run: Run): Guidance {
  noteCaveats(run)
  const rules = rulesOf(run)
  const { own, shared } = mainFiles(run)
  const always = rules.filter(({ isAttached }) => isAttached).map(({ file }) => file)
  const attached = attachments(run, [...withLinked(run, always), ...withLinked(run, own), ...shared])
  settingTexts(run)
  for (const rule of rules) noteListed(run, rule)
  const list = instructionList([...rules.map((rule) => ({ ...rule, path: rule.file.path })), ...nestedFiles(run)])

  const top = rootsOf(run).at(-1) ?? run.cwd
  return {
    root: {
      path: top,
      reason:
        top === run.cwd
          ? 'The folder that is open in VS Code. Nothing above it is read.'
          : `The top of the repository, because ${code(PARENTS)} is on. It is assumed to be trusted.`,
    },
    preamble: concat([list, ...attached]),
    setsOffRule(attachedFile, at) {
      const rule = rules.find(({ file }) => file.path === at)
      return rule && partsOf(rule.pattern).some((part) => matches(part, attachedFile.replaceAll(run.path.sep, '/')))
    },
    passesOver: (at) => passesOver(run, at),
  }
}

function attachments(run: Run, files: readonly SourceFile[]): Text[] {
  const firstWith = new Map<string, string>()
  return files.flatMap((file) => {
    const text = withoutBom(textOf(file)).trim(SPACE.javascript)
    if (text.value === '') return []
    const first = firstWith.get(text.value)
    if (first !== undefined) {
      if (first !== file.path) run.duplicate(file.path, first)
      return []
    }
    firstWith.set(text.value, file.path)
    return wrap`<attachment filePath="${file.path}">\n${text}\n</attachment>\n`
  })
}

function noteCaveats(run: Run): void {
  const { path, files, env } = run
  run.assume(
    'This is the Local harness. If the chat’s session picker says Copilot, see Copilot CLI, whose engine that runs.',
  )
  run.assume('The working folder is the only one open, and is trusted. An untrusted folder gets no agent at all.')
  run.assume(
    'VS Code was recorded signed out. An organisation’s instructions, plugins, extensions and memory may add text.',
  )
  run.assume('No file is attached to your message, and none is switched off in the editor’s own interface.')

  const harness = ['chat.defaultToCopilotHarness', 'chat.editor.preferCopilotHarness'].find(
    (key) => settingsAt(run, key).at(-1)?.value === true,
  )
  if (harness) run.warn(`${code(harness)} is on, so a new chat may use the Copilot harness. For that, see Copilot CLI.`)

  const profile = profileFolder(run)
  const moved =
    run.platform === 'linux' && env.XDG_CONFIG_HOME ? [path.resolve(run.cwd, env.XDG_CONFIG_HOME, 'Code/User')] : []
  for (const other of [...profileFolders(run), ...moved, path.join(profile, 'profiles')]) {
    if (other !== profile && files.sortedEntries(other).length > 0) {
      run.warn(`This preview uses the profile in ${run.show(profile)}, and none in ${run.show(other)}.`)
    }
  }
  const workspace = run.entries(run.cwd).find(({ name }) => name.endsWith('.code-workspace'))
  if (workspace) {
    run.warn(
      `Opening ${code(workspace.name)} gives the files of all its folders. This preview is of this folder alone.`,
    )
  }
}
