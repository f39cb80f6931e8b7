import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, describe, expect, test } from 'vitest'
import { agents } from '../src/core/agents/registry'
import { AgentView } from '../src/core/preview/agent-view'
import { Place } from '../src/core/disk/place'
import { previewsOf } from '../src/core/preview/previews'
import { expectSoundPreview } from '../src/core/preview/soundness.test-helper'
import { catalogOf } from '../src/core/skills/catalog'
import { nodeDisk } from '../src/main/platform/node-disk'
import { comparable, readSuite, Sandbox } from './suite.mjs'

const suites = ['.', 'own', 'context', 'vscode', 'cline']
  .map((name) => join(import.meta.dirname, name))
  .filter((folder) => existsSync(folder))
  .map(readSuite)

// The recordings were made on Linux, and some trees need a disk that tells letter case apart.
describe
  .runIf(process.platform === 'linux')
  .each(suites.flatMap(({ trees, recordings }) => trees.map((tree) => [tree.name, tree, recordings])))(
  '%s',
  (name, tree, recordings) => {
    let sandbox
    afterAll(() => sandbox?.remove())

    test.each(agents.filter(({ id }) => recordings[id]?.cases[name]).map((agent) => [agent.id, agent]))(
      '%s',
      (id, agent) => {
        sandbox ??= new Sandbox(tree)
        const place = new Place(
          { disk: nodeDisk, home: sandbox.home, env: sandbox.env, platform: 'linux' },
          sandbox.cwd,
        )
        const [preview] = previewsOf(place, [agent], sandbox.read)
        const recorded = recordings[id].cases[name]

        expect(comparable(sandbox.unrooted(preview), recorded)).toEqual(comparable(recorded, recorded))
        expectSoundPreview(preview, place)

        // The catalog has one row for each real file, so a skill that is offered under two paths is there once.
        const catalog = catalogOf(place, [new AgentView(agent, place, sandbox.read)]).filter(
          (row) => row.agents[id].offered,
        )
        const realOf = ({ path, name }) => (path ? place.files.realPath(path) : name)
        const isSubAgent = ({ kind }) => kind === 'sub-agent'
        const offered = catalog.filter((row) => !isSubAgent(row)).map((row) => realOf(row.agents[id]))
        expect(offered.sort()).toEqual([...new Set(preview.skills.map(realOf))].sort())
        const subAgents = catalog.filter(isSubAgent).map((row) => row.agents[id].name)
        expect(subAgents.sort()).toEqual((preview.subAgents ?? []).map(({ name }) => name).sort())
      },
    )
  },
)
