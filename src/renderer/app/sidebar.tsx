import {
  Activity,
  ArrowLeft,
  ArrowRight,
  CircleHelp,
  Columns3,
  FileText,
  History,
  LayoutDashboard,
  Library,
  Puzzle,
  Search,
  Settings,
  TriangleAlert,
  User,
  type LucideIcon,
} from 'lucide-react'
import { memo, useMemo, type ReactElement, type ReactNode } from 'react'
import { COMMANDS, type CommandId } from '../../shared/commands'
import { TallyBadge } from '../parts/findings/severity'
import { projectMenu } from '../parts/projects/project-menu'
import { arrange } from '../screens/dashboard/rows'
import { shortcutOf } from '../state/keys'
import { fromHome } from '../state/paths'
import { showProject, useProjects } from '../state/projects'
import { goBack, goForward, useRoute, type Route } from '../state/route'
import { useTabs } from '../state/tabs'
import { Menu, WithContextMenu } from '../ui/menu'
import { runCommand } from './commands'

const MAX_PROJECTS = 14

export const Sidebar = memo(function Sidebar(): ReactElement {
  const unsaved = useTabs((tabs) => tabs.unsaved.length)
  const skills = useProjects(({ personal, projects }) =>
    projects.reduce((sum, { summary }) => sum + (summary?.skills ?? 0), personal?.skills ?? 0),
  )
  const findings = useProjects((state) => state.findingGroups)
  const personalFiles = useProjects(({ personal }) => personal?.guidance)
  return (
    <nav className="sidebar" aria-label="Main">
      <Brand />
      <button className="button jump" onClick={() => runCommand('palette')}>
        <Search size={14} /> <span className="clip">Search</span> <kbd>{shortcutOf('palette')}</kbd>
      </button>
      <ScreenLink to="dashboard" icon={LayoutDashboard} about="All your projects against all your agents" />
      <ScreenLink to="preview" icon={Columns3} about="The exact text that each agent gets in a folder" />
      <ScreenLink to="files" icon={FileText} about="Edit guidance" note={unsaved > 0 && `${unsaved} unsaved`} />
      <ScreenLink to="skills" icon={Puzzle} about="Every skill, and who gets it" note={skills || undefined} />
      <ScreenLink to="findings" icon={TriangleAlert} about="What goes wrong, with fixes" note={findings || undefined} />
      <Group name="Across projects">
        <ScreenLink
          to="personal"
          icon={User}
          about="Your own guidance, for every project"
          note={personalFiles || undefined}
        />
        <ScreenLink to="library" icon={Library} about="Text that several projects or agents share" />
      </Group>
      <Group name="Looking back">
        <ScreenLink to="history" icon={History} about="Every change to your files, with undo" />
        <ScreenLink to="activity" icon={Activity} about="What your agents were sent, and used, in past runs" />
      </Group>
      <Projects />
      <div className="line-up sidebar-foot">
        <ScreenLink to="settings" icon={Settings} about="Your agents, variables and templates" />
        <Menu
          label="Help"
          items={(['shortcuts', 'about'] as const).map((id) => ({
            label: COMMANDS[id].label,
            hint: shortcutOf(id),
            run: () => runCommand(id),
          }))}
        >
          <button className="button plain" aria-label="Help">
            <CircleHelp size={15} />
          </button>
        </Menu>
      </div>
    </nav>
  )
})

function Group({ name, children }: { name: string; children: ReactNode }): ReactElement {
  return (
    <div className="sidebar-group" role="group" aria-label={name}>
      <h2>{name}</h2>
      {children}
    </div>
  )
}

function Brand(): ReactElement {
  const canGoBack = useRoute(({ step }) => step > 0)
  const canGoForward = useRoute(({ hasNext }) => hasNext)
  return (
    <div className="brand">
      Foreword <span className="spacer" />
      <button
        className="button plain"
        aria-label="Back"
        title={shortcutOf('back')}
        disabled={!canGoBack}
        data-repeats
        onClick={goBack}
      >
        <ArrowLeft size={14} />
      </button>
      <button
        className="button plain"
        aria-label="Forward"
        title={shortcutOf('forward')}
        disabled={!canGoForward}
        data-repeats
        onClick={goForward}
      >
        <ArrowRight size={14} />
      </button>
    </div>
  )
}

interface LinkProps {
  to: Route['screen'] & CommandId
  icon: LucideIcon
  /** What it is for, as a tooltip. */
  about: string
  note?: ReactNode
}

function ScreenLink({ to, icon: Icon, about, note }: LinkProps): ReactElement {
  const isCurrent = useRoute(({ route }) => route.screen === to || (route.screen === 'skill' && to === 'skills'))
  return (
    <button
      className="nav-item"
      aria-current={isCurrent ? 'page' : undefined}
      title={about}
      onClick={() => runCommand(to)}
    >
      <Icon size={15} /> <span className="clip">{COMMANDS[to].label}</span> <small aria-hidden>{note}</small>
    </button>
  )
}

function Projects(): ReactElement {
  const projects = useProjects((state) => state.projects)
  const current = useRoute(({ route }) => (route.screen === 'project' ? route.path : undefined))
  const rows = useMemo(() => arrange(projects, '', { by: 'name', isDescending: false }), [projects])
  const shown = rows.filter(({ pinned, path }, index) => pinned || index < MAX_PROJECTS || path === current)
  return (
    <div className="sidebar-projects">
      {rows.length > 0 && <h2>Projects</h2>}
      {shown.map((row) => (
        <WithContextMenu key={row.path} items={projectMenu(row)}>
          <button
            className="nav-item"
            aria-current={row.path === current ? 'page' : undefined}
            data-nested={row.isNested}
            title={fromHome(row.path)}
            onClick={() => showProject(row.path)}
          >
            <span className="clip">{row.name}</span>
            <span className="tally" aria-hidden>
              <TallyBadge tally={row.summary?.findings} />
            </span>
          </button>
        </WithContextMenu>
      ))}
      {rows.length > shown.length && (
        <button className="nav-item faint" onClick={() => runCommand('palette')}>
          {rows.length - shown.length} more…
        </button>
      )}
    </div>
  )
}
