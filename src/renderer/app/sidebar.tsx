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
import { COMMANDS } from '../../shared/commands'
import { TallyBadge } from '../parts/findings/severity'
import { projectMenu } from '../parts/projects/project-menu'
import { arrange } from '../screens/dashboard/rows'
import { shortcutOf } from '../state/keys'
import { fromHome } from '../state/paths'
import { usePreview } from '../state/preview'
import { showProject, useProjects } from '../state/projects'
import { go, goBack, goForward, useRoute, type Route } from '../state/route'
import { useTabs } from '../state/tabs'
import { Menu, WithContextMenu } from '../ui/menu'
import { runCommand } from './commands'

const MAX_PROJECTS = 14

export const Sidebar = memo(function Sidebar(): ReactElement {
  const { current, unsaved } = useTabs()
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
      <ScreenLink to={{ screen: 'dashboard' }} icon={LayoutDashboard} label="Dashboard" />
      <PreviewLink />
      <ScreenLink
        to={{ screen: 'files', path: current }}
        icon={FileText}
        label="Files"
        note={unsaved.length > 0 && `${unsaved.length} unsaved`}
      />
      <ScreenLink to={{ screen: 'skills' }} icon={Puzzle} label="Skills" note={skills || undefined} />
      <ScreenLink to={{ screen: 'findings' }} icon={TriangleAlert} label="Findings" note={findings || undefined} />
      <ScreenLink to={{ screen: 'history' }} icon={History} label="History" />
      <ScreenLink to={{ screen: 'personal' }} icon={User} label="Personal files" note={personalFiles || undefined} />
      <ScreenLink to={{ screen: 'activity' }} icon={Activity} label="Activity" />
      <ScreenLink to={{ screen: 'library' }} icon={Library} label="Library" />
      <Projects />
      <div className="line-up sidebar-foot">
        <ScreenLink to={{ screen: 'settings' }} icon={Settings} label="Settings" />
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

function PreviewLink(): ReactElement {
  const cwd = usePreview((state) => state.cwd)
  return <ScreenLink to={{ screen: 'preview', cwd }} icon={Columns3} label="Preview" />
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
        onClick={goBack}
      >
        <ArrowLeft size={14} />
      </button>
      <button
        className="button plain"
        aria-label="Forward"
        title={shortcutOf('forward')}
        disabled={!canGoForward}
        onClick={goForward}
      >
        <ArrowRight size={14} />
      </button>
    </div>
  )
}

interface LinkProps {
  to: Route
  icon: LucideIcon
  label: string
  note?: ReactNode
}

function ScreenLink({ to, icon: Icon, label, note }: LinkProps): ReactElement {
  const isCurrent = useRoute(
    ({ route }) => route.screen === to.screen || (route.screen === 'skill' && to.screen === 'skills'),
  )
  return (
    <button className="nav-item" aria-current={isCurrent ? 'page' : undefined} onClick={() => go(to)}>
      <Icon size={15} /> <span className="clip">{label}</span> <small aria-hidden>{note}</small>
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
