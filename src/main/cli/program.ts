import { Command, CommanderError, InvalidArgumentError, Option } from 'commander'
import { version } from '../../../package.json'
import { Refusal } from '../platform/refusal'
import { printNote } from './output'

function idList(value: string, earlier: string[] = []): string[] {
  const ids = value.split(/[\s,]+/).filter(Boolean)
  if (ids.length === 0) throw new InvalidArgumentError('Name at least one.')
  return [...earlier, ...ids]
}

/** A skill's name may have spaces. */
function nameList(value: string, earlier: string[] = []): string[] {
  return [...earlier, ...value.split(',').map((name) => name.trim())]
}

function portNumber(value: string): number {
  if (!/^\d+$/.test(value) || Number(value) > 65_535) throw new InvalidArgumentError('Give a number from 0 to 65535.')
  return Number(value)
}

function dayCount(value: string): number {
  if (!/^\d+$/.test(value) || Number(value) < 1) throw new InvalidArgumentError('Give a whole number, from 1 up.')
  return Number(value)
}

const DRY_RUN = 'show what it would do, and write nothing'

// Each command is loaded when it runs, so that none pays for another's libraries.
const program = new Command('foreword')
  .description('Shows the exact guidance text that each coding agent gets in any folder, and why.')
  .version(version)
  .helpCommand(true)
  .exitOverride()
  .configureOutput({
    outputError: (text) =>
      printNote(
        text
          .replace(/^error: /, '')
          .replace(/\s+/g, ' ')
          .trim(),
      ),
  })
  .enablePositionalOptions()
  .argument('[dir]', 'open the app at this folder')
  .action(async (folder?: string) => (await import('./open')).open(folder))

program
  .command('serve')
  .description('serve the app on 127.0.0.1, and print its address')
  .argument('[dir]', 'the folder to show first')
  .option('--port <number>', 'the port (default: any free one)', portNumber)
  .action(async (folder: string | undefined, options: object) => (await import('./serve')).serve(folder, options))

program
  .command('preview')
  .description('print the guidance that one agent gets at the start, or compare several agents')
  .option('--cwd <dir>', 'the folder where the agent starts (default: this one)')
  .option('--agent <ids>', 'agents, separated by commas (default: all)', idList)
  .option('--read <file>', 'a file that the agent then reads')
  .option('--tokens', 'estimate tokens')
  .option('--json', 'print JSON')
  .action(async (options: object) => (await import('./preview')).previewCommand(options))

program
  .command('context')
  .description('list what fills each agent’s context window at the start, in tokens')
  .option('--cwd <dir>', 'the folder where the agent starts (default: this one)')
  .option('--agent <ids>', 'agents, separated by commas (default: all)', idList)
  .option('--json', 'print JSON')
  .action(async (options: object) => (await import('./context-command')).contextCommand(options))

program
  .command('why')
  .description('say whether each agent gets a file or a sentence, and if not, why')
  .argument('<file-or-text>')
  .option('--cwd <dir>', 'the folder where the agent starts (default: this one)')
  .option('--agent <ids>', 'agents, separated by commas (default: all)', idList)
  .option('--json', 'print JSON')
  .action(async (query: string, options: object) => (await import('./why')).whyCommand(query, options))

const skills = program
  .command('skills')
  .description('list every skill, and whether each agent gets it')
  .option('--sub-agents', 'list the sub-agents instead')
  .option('--cwd <dir>', 'the folder where the agent starts (default: this one)')
  .option('--agent <ids>', 'agents, separated by commas (default: all)', idList)
  .option('--json', 'print JSON')
  .action(async (options: object) => (await import('./skills')).skills(options))

function installing(command: Command): Command {
  return command
    .option('--agent <ids>', 'the agents that should get a new skill (default: yours)', idList)
    .option('--project <dir>', 'in this project (default: among your personal skills)')
    .addOption(
      new Option('--keep <side>', 'whose lines to keep where your edits conflict with the source’s').choices([
        'mine',
        'theirs',
      ]),
    )
    .option('--yes', 'do it; without this, only show what would be done')
    .option('--dry-run', DRY_RUN)
    .option('--json', 'print JSON')
}

installing(skills.command('add'))
  .description('install skills from a git URL, owner/repo, a link to a folder in a repository, or a folder')
  .argument('<source>')
  .option('--skill <names>', 'only these skills, separated by commas (default: all)', nameList)
  .action(async (source: string, _, command: Command) =>
    (await import('./skills-install')).addSkills(source, command.optsWithGlobals()),
  )

installing(skills.command('update'))
  .description('merge in what has changed at the skills’ sources, and install those that are missing')
  .argument('[name...]', 'only these skills (default: all in the lock file)')
  .action(async (names: string[], _, command: Command) =>
    (await import('./skills-install')).updateSkills(names, command.optsWithGlobals()),
  )

program
  .command('activity')
  .description('read the agents’ transcripts to see which runs match the preview, and which skills are used')
  .option('--cwd <dir>', 'only runs in this folder or below it (default: all)')
  .option('--agent <ids>', 'agents, separated by commas (default: all)', idList)
  .option('--days <number>', 'only this many days back (default: all that the transcripts cover)', dayCount)
  .addOption(
    new Option('--forget', 'read nothing, delete what was read, and stop the app from reading').conflicts([
      'cwd',
      'agent',
      'days',
    ]),
  )
  .option('--dry-run', DRY_RUN)
  .option('--json', 'print JSON')
  .action(async (options: object) => (await import('./activity')).activityCommand(options))

program
  .command('check')
  .description('find guidance that an agent misses or gets twice, or that is false or dangerous')
  .argument('[path...]', 'projects, registered or not, or folders or files in them (default: this project)')
  .option('--all', 'check the registered projects')
  .addOption(
    new Option('--base <rev>', 'report only what is new or worse since this branch or commit').conflicts('fix'),
  )
  .addOption(new Option('--staged', 'report only what the staged changes cause or make worse').conflicts('fix'))
  .option('--agent <ids>', 'agents, separated by commas (default: the project’s, or yours)', idList)
  .option('--no-personal', 'leave out your own files, variables and choices, so that everyone gets the same result')
  .addOption(
    new Option('--fail-on <severity>', 'exit with 1 if a finding is this severe or worse')
      .choices(['error', 'warning', 'note', 'never'])
      .default('error'),
  )
  .option('--fix <ids>', 'fix findings with these ids in the repository, as one change', idList)
  .option(
    '--encoding <name>',
    'for --fix encoding: the encoding of files with no byte-order mark, such as windows-1252',
  )
  .option('--yes', 'let a fix write to a file outside the project')
  .option('--dry-run', DRY_RUN)
  .addOption(new Option('--format <format>', 'how to print').choices(['text', 'json', 'github', 'sarif']))
  .option('--json', 'print JSON')
  .action(async (folders: string[], options: object) => (await import('./check')).checkCommand(folders, options))

program
  .command('diff')
  .description('show what the changes since a branch or commit do to each agent')
  .argument('[base]', 'the branch or commit to compare with, such as main (with --staged, default: HEAD)')
  .addOption(new Option('--head <rev>', 'compare this commit, not the files on the disk').conflicts('staged'))
  .option('--staged', 'compare what is staged, not the files on the disk')
  .option('--agent <ids>', 'agents, separated by commas (default: the project’s, or yours)', idList)
  .option('--no-personal', 'leave out your own files, variables and choices, so that everyone gets the same result')
  .addOption(new Option('--format <format>', 'how to print').choices(['text', 'markdown', 'github', 'json']))
  .option('--json', 'print JSON')
  .action(async (base: string | undefined, options: object) => (await import('./diff')).diffCommand(base, options))

program
  .command('sync')
  .description('keep shared sections and personal rules in sync with your library')
  .argument('[dir...]', 'projects, registered or not (default: the registered ones)')
  .option('--from <library>', 'the library’s folder (default: the one chosen in Settings)')
  .option('--add <name>', 'put this section in the projects')
  .option('--personal', 'give each of your agents the library’s personal rules')
  .option('--agent <ids>', 'agents, separated by commas (default: the project’s, or yours)', idList)
  .option('--check', 'write nothing, and exit with 1 if anything is behind the library')
  .option('--yes', 'let it write to a file outside the project')
  .option('--dry-run', DRY_RUN)
  .option('--json', 'print JSON')
  .action(async (folders: string[], options: object) => (await import('./sync')).sync(folders, options))

program
  .command('add')
  .description('add projects to the dashboard')
  .argument('<dir...>')
  .option('--find', 'add the repositories in each folder, not the folder itself')
  .option('--dry-run', DRY_RUN)
  .option('--json', 'print JSON')
  .action(async (folders: string[], options: object) => (await import('./projects')).add(folders, options))

program
  .command('remove')
  .description('take projects off the dashboard; their files are untouched')
  .argument('<dir...>')
  .option('--dry-run', DRY_RUN)
  .option('--json', 'print JSON')
  .action(async (folders: string[], options: object) => (await import('./projects')).remove(folders, options))

program
  .command('projects')
  .description('list the projects and their guidance files')
  .option('--json', 'print JSON')
  .action(async (options: object) => (await import('./projects')).projects(options))

const CONFIRM = 'confirm a write through a link or an import to a file outside the project'

program
  .command('init')
  .description('set up a project: write its .foreword.json, and optionally a GitHub workflow and a skill')
  .argument('[dir]', 'the project (default: this one)')
  .option('--agent <ids>', 'agents, separated by commas (default: yours)', idList)
  .option('--workflow', 'add a GitHub workflow that reports on pull requests')
  .option('--action <uses>', 'for --workflow: where your copy of Foreword is, as OWNER/REPOSITORY@REF')
  .option('--skill', 'add a skill that tells coding agents when to call Foreword')
  .option('--yes', CONFIRM)
  .option('--dry-run', DRY_RUN)
  .option('--json', 'print JSON')
  .action(async (folder: string | undefined, options: object) => (await import('./init')).init(folder, options))

program
  .command('save')
  .description('write standard input to a guidance file, and keep its history')
  .argument('<file>')
  .option('--yes', CONFIRM)
  .option('--dry-run', DRY_RUN)
  .option('--json', 'print JSON')
  .action(async (file: string, options: object) => (await import('./history')).save(file, options))

program
  .command('history')
  .description('list a file’s versions, newest first')
  .argument('<file>')
  .option('--json', 'print JSON')
  .action(async (file: string, options: object) => (await import('./history')).timeline(file, options))

program
  .command('restore')
  .description('put a file back as it was in one of its versions')
  .argument('<file>')
  .argument('<version>')
  .option('--yes', CONFIRM)
  .option('--dry-run', DRY_RUN)
  .option('--json', 'print JSON')
  .action(async (file: string, version: string, options: object) =>
    (await import('./history')).restore(file, version, options),
  )

program
  .command('undo')
  .description('undo Foreword’s last change')
  .option('--yes', CONFIRM)
  .option('--dry-run', DRY_RUN)
  .option('--json', 'print JSON')
  .action(async (options: object) => (await import('./history')).undo(options))

program
  .command('snapshot')
  .description('record in history the changes made outside Foreword')
  .option('--dry-run', DRY_RUN)
  .option('--json', 'print JSON')
  .action(async (options: object) => (await import('./history')).snapshot(options))

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1))

program.parseAsync().catch((error: Error) => {
  if (!(error instanceof CommanderError)) printNote(error.message)
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : error instanceof Refusal ? 1 : 2
})
