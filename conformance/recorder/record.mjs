// Runs a released agent on the trees and says which cases differ from its recording. See ../README.md.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { Command, Option } from 'commander'
import { drivers } from './agents/index.mjs'
import { differences } from './differences.mjs'
import { install, requireNode, resolveVersion } from './install.mjs'
import { requireIsolation } from './isolation.mjs'
import { observerOf } from './observer.mjs'
import { requireOneVersion, save, suitesFor } from './recordings.mjs'
import { recordTranscripts, transcriptTrees } from './transcripts.mjs'

function parseTarget(target) {
  const [, id, wanted] = /^([^@]*)(?:@(.*))?$/s.exec(target)
  if (!Object.hasOwn(drivers, id))
    throw new Error(`\`${id}\` cannot be recorded. These can: ${Object.keys(drivers).join(', ')}.`)
  if (wanted !== undefined && !/^\w[\w.+-]*$/.test(wanted))
    throw new Error(`After \`${id}@\`, give one version or a tag such as \`latest\`.`)
  return { id, driver: drivers[id], wanted }
}

function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'foreword-recorder-'))
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }))
  return folder
}

/** Prints a line for each tree as it finishes, and counts its verdict in `tally`. Returns the cases that were seen. */
async function runSuite({ trees, recording }, observe, tally) {
  const cases = {}
  const report = (verdict, name, details = []) => {
    tally[verdict]++
    console.log([`${verdict.padEnd(8)}${name}`, ...details].join('\n    '))
  }
  for (const tree of trees) {
    try {
      cases[tree.name] = await observe(tree)
    } catch (error) {
      report('failed', tree.name, error.message.split('\n'))
      continue
    }
    const before = recording?.cases[tree.name]
    const lines = before ? differences(before, cases[tree.name]) : []
    report(before ? (lines.length > 0 ? 'changed' : 'same') : 'new', tree.name, lines)
  }
  return cases
}

async function record(target, { only, own, transcripts, write, installDir }) {
  const { id, driver, wanted } = parseTarget(target)
  const suites = suitesFor(id, { only, own })
  const sessions = transcripts && transcriptTrees(id)
  requireNode(id, driver)
  requireIsolation()
  const version = resolveVersion(driver, wanted ?? suites.find(({ recording }) => recording)?.recording.version)
  if (write) for (const suite of suites) requireOneVersion(suite, version)

  const scratch = scratchFolder()
  console.log(`Installing ${driver.npmPackage}@${version}`)
  const program = install(driver, version, join(resolve(installDir ?? scratch), `${id}-${version}`))
  const observe = await observerOf(driver, program, scratch)
  if (sessions) return recordTranscripts({ id, version, driver, program, scratch }, sessions, observe, write)

  const tally = { same: 0, changed: 0, new: 0, failed: 0 }
  const seen = new Map()
  for (const suite of suites) {
    console.log(`\n${suite.label} (${suite.recording ? `recorded from ${suite.recording.version}` : 'not there yet'})`)
    seen.set(suite, await runSuite(suite, observe, tally))
  }
  const counts = Object.entries(tally).map(([verdict, count]) => `${count} ${verdict}`)
  console.log(`\n${id} ${version}: ${counts.join(', ')}`)
  if (tally.failed > 0) throw new Error(`Not every tree could be recorded${write ? ', so nothing was saved' : ''}.`)
  if (write) for (const [suite, cases] of seen) save(suite, { agent: id, version, method: driver.method }, cases)
  process.exitCode = tally.changed > 0 ? 1 : 0
}

// Leaving through `exit` lets the handlers remove the scratch folders and end the agent.
process.on('SIGINT', () => process.exit(130)).on('SIGTERM', () => process.exit(143))

await new Command('npm run conformance:record --')
  .description('Run a released agent against a mock model, and compare what it sends with its recording.')
  .argument('<agent[@version]>', `${Object.keys(drivers).join(', ')}; the recorded version unless one is given`)
  .option('--only <trees>', 'run only these trees, separated by commas', (names) => names.split(','))
  .option('--own', 'run only the trees in conformance/own')
  .addOption(
    new Option('--transcripts', 'record the transcripts of the trees in conformance/transcripts').conflicts([
      'only',
      'own',
    ]),
  )
  .option('--write', 'save what was seen as the recording')
  .option('--install-dir <folder>', 'keep the installed agent in this folder, for the next run')
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
  .action(record)
  .parseAsync()
  .catch((error) => {
    console.error(error.message)
    process.exitCode = 2
  })
