import { ChevronDown, RefreshCw, X } from 'lucide-react'
import { useEffect, useMemo, type ReactElement } from 'react'
import type { SkillRow } from '../../../core'
import { NewFile } from '../../parts/new-file/new-file'
import { FolderPicker } from '../../parts/pickers/folder-picker'
import { REDUCED, STATES } from '../../parts/skills/states'
import { call } from '../../state/api'
import { agentInfo, useApp } from '../../state/app'
import { fromHome } from '../../state/paths'
import { useProjects } from '../../state/projects'
import { usePathFilter } from '../../state/use-path-filter'
import { Choice } from '../../ui/choice'
import { showDialog } from '../../ui/dialogs'
import { EmptyState } from '../../ui/empty-state'
import { count } from '../../ui/format'
import { PathText } from '../../ui/path-text'
import { ScreenHeader } from '../../ui/screen-header'
import { SearchField } from '../../ui/search-field'
import { Select } from '../../ui/select'
import { Stale } from '../../ui/stale'
import { AddSkills } from './origins/add-skills'
import { checkForUpdates } from './origins/fetching'
import { LockBanners } from './origins/lock-banners'
import { SkillActions } from './skill-actions'
import { SkillTable } from './skill-table'
import { narrow, originName, originOf, prepare, search, useCatalog, useSkills, type SkillView } from './store'
import { TryMessage } from './try-message'
import './skills.css'

const set = useSkills.setState

export function SkillsScreen(): ReactElement {
  const view = useSkills()
  const { value, earlier, error, isPending } = useCatalog()
  const isIndexing = useProjects(({ pending }) => pending > 0)
  const catalog = value ?? earlier
  const expandingAgent = useApp(({ settings }) => settings.agents.find((id) => agentInfo(id).skillTrigger))
  const all = useMemo(
    () => prepare(catalog ? [...catalog.rows, ...catalog.subAgents] : [], view.sorting),
    [catalog, view.sorting],
  )
  const { tab, project, agent, state, query } = view
  const narrowed = useMemo(() => narrow(all, { tab, project, agent, state }), [all, tab, project, agent, state])
  const wanted = usePathFilter(query)
  const rows = useMemo(() => search(narrowed, wanted), [narrowed, wanted])
  const hasCommands = useMemo(() => all.some(({ kind }) => kind === 'command'), [all])
  const selected = useMemo(() => {
    const ticked = new Set(view.selected)
    return rows.flatMap(({ key }) => (ticked.has(key) ? key : []))
  }, [rows, view.selected])
  // An action must not reach a row that cannot be seen.
  useEffect(() => {
    if (value && selected.length < view.selected.length) set({ selected })
  }, [value, selected, view.selected])
  // Nor may a filter outlive its project, plugin or agent.
  const isOriginGone = !!value && !isIndexing && project !== '' && !all.some((row) => originOf(row) === project)
  const isAgentGone = useApp(({ settings }) => agent !== '' && !settings.agents.includes(agent))
  useEffect(() => {
    if (isOriginGone) set({ project: '' })
    if (isAgentGone) set({ agent: '' })
  }, [isOriginGone, isAgentGone])
  const tabs = {
    skills: 'Skills',
    ...(hasCommands || view.tab === 'commands' ? { commands: 'Commands and prompts' } : {}),
    'sub-agents': 'Sub-agents',
    ...(expandingAgent ? { message: 'Try a message' } : {}),
  } as Record<SkillView['tab'], string>
  const isOnSubAgents = tab === 'sub-agents'
  const createButtons = isOnSubAgents ? (
    <button className="button primary" onClick={() => showDialog(<NewFile purpose="sub-agent" folder={view.cwd} />)}>
      New sub-agent
    </button>
  ) : (
    <>
      <button className="button" onClick={() => showDialog(<AddSkills />)}>
        Add skills
      </button>
      <button className="button primary" onClick={() => showDialog(<NewFile purpose="skill" folder={view.cwd} />)}>
        New skill
      </button>
    </>
  )
  return (
    <>
      <ScreenHeader isBusy={isPending}>
        <h1>Skills</h1>
        <Choice
          label="Part of the catalog"
          options={tabs}
          value={view.tab}
          onChange={(tab) => set({ tab, selected: [] })}
        />
        <FolderChoice cwd={view.cwd} />
        <span className="spacer" />
        {selected.length > 0 && <span className="faint">{selected.length} selected</span>}
        {selected.length > 0 ? (
          <Stale when={isPending}>
            <SkillActions keys={selected} />
          </Stale>
        ) : (
          createButtons
        )}
      </ScreenHeader>
      {catalog && tab === 'skills' && <LockBanners catalog={catalog} />}
      {view.tab === 'message' && expandingAgent ? (
        <TryMessage agent={expandingAgent} cwd={view.cwd} />
      ) : error ? (
        <EmptyState title="The catalog cannot be shown" isError>
          {error}
        </EmptyState>
      ) : isIndexing && (isOnSubAgents ? catalog?.subAgents : catalog?.rows)?.length === 0 ? (
        <EmptyState title="Indexing…">Your projects and personal folders are being read.</EmptyState>
      ) : isOnSubAgents && catalog?.subAgents.length === 0 ? (
        <EmptyState title="No sub-agents yet">
          A sub-agent is a specialist that an agent hands a task to. Those in your projects, your personal folders and
          your plugins show here.
        </EmptyState>
      ) : !isOnSubAgents && catalog?.rows.length === 0 ? (
        <EmptyState title="No skills yet">
          A skill is a folder with a `SKILL.md`, which an agent loads when it needs it. Those in your projects and your
          personal folders show here. Write one, or add some from a repository or a folder.
        </EmptyState>
      ) : (
        catalog && (
          <>
            <Filters rows={all} shown={rows.length} />
            <Stale when={isPending}>
              <SkillTable rows={rows} listings={catalog.listings} />
            </Stale>
          </>
        )
      )}
    </>
  )
}

function FolderChoice({ cwd }: { cwd?: string }): ReactElement {
  return (
    <>
      <FolderPicker
        cwd={cwd}
        onPick={async (typed) => set({ cwd: await call('folders.open', { typed, base: cwd }), project: '' })}
      >
        <button className="button shrinks">
          <span className="spoken">Folder where the agent starts:</span>
          {cwd ? <PathText>{fromHome(cwd)}</PathText> : <span className="clip">Each in its own folder</span>}{' '}
          <ChevronDown size={14} />
        </button>
      </FolderPicker>
      {cwd && (
        <button className="button plain" aria-label="Show all skills" onClick={() => set({ cwd: undefined })}>
          <X size={14} />
        </button>
      )}
    </>
  )
}

function Filters({ rows, shown }: { rows: readonly SkillRow[]; shown: number }): ReactElement {
  const { query, project, agent, state, tab, cwd } = useSkills()
  const sourced = rows.flatMap(({ key, origin }) => (origin ? key : []))
  const agents = useApp(({ settings }) => settings.agents)
  const projects = useMemo(() => [...new Map(rows.map((row) => [originOf(row), originName(row)]))], [rows])
  const states = Object.entries({ ...STATES, ...REDUCED }).map(
    ([each, [label]]) => [each as SkillView['state'], label] as const,
  )
  return (
    <div className="filters">
      <SearchField
        label={tab === 'sub-agents' ? 'Search sub-agents' : 'Search skills'}
        value={query}
        onChange={(next) => set({ query: next })}
        width={200}
      />
      <Select
        label="Origin"
        options={[['', 'All origins'], ...projects]}
        value={project}
        onChange={(next) => set({ project: next })}
      />
      <Select
        label="Agent"
        options={[['', 'Any agent'], ...agents.map((id) => [id, agentInfo(id).name] as const)]}
        value={agent}
        onChange={(next) => set({ agent: next })}
      />
      <Select<SkillView['state']>
        label="State"
        options={[
          ['', agent ? 'Those that it offers' : 'Any state'],
          ...states,
          ['invalid', 'not valid by the format'],
        ]}
        value={state}
        onChange={(next) => set({ state: next })}
      />
      <span className="faint" role="status">
        {count(shown, 'entry', 'entries')}
      </span>
      <span className="spacer" />
      {tab === 'skills' && sourced.length > 0 && (
        <button
          className="button check-updates"
          aria-label="Check for updates"
          title="Check for updates"
          onClick={() => checkForUpdates(cwd === undefined ? undefined : sourced)}
        >
          <RefreshCw size={14} /> <span>Check for updates</span>
        </button>
      )}
    </div>
  )
}
