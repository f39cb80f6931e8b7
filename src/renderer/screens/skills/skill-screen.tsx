import type { ReactElement } from 'react'
import type { SkillDetail, SkillRow } from '../../../core'
import { PERSONAL } from '../../../shared/projects'
import { review } from '../../parts/changes/review'
import { Timeline } from '../../parts/history/timeline'
import { FileLink } from '../../parts/projects/file-link'
import { FormatVerdict } from '../../parts/skills/format-verdict'
import { StateBadge } from '../../parts/skills/states'
import { call } from '../../state/api'
import { agentInfo, attempt, useApp } from '../../state/app'
import { fromHome } from '../../state/paths'
import { useProjects } from '../../state/projects'
import { go, openFile, replaceRoute } from '../../state/route'
import { useAnswer } from '../../state/use-answer'
import { useMoved } from '../../state/use-moved'
import { Badge } from '../../ui/badge'
import { showDialog } from '../../ui/dialogs'
import { EmptyState } from '../../ui/empty-state'
import { ExactText } from '../../ui/exact-text'
import { count, list, size } from '../../ui/format'
import { Markdown } from '../../ui/markdown'
import { Panel } from '../../ui/panel'
import { PathText } from '../../ui/path-text'
import { Prose } from '../../ui/prose'
import { Copies } from './copies'
import { EditedBadge } from './origins/edited-badge'
import { checkForUpdates } from './origins/fetching'
import { RenameSkill } from './rename-delete'
import { SkillActions } from './skill-actions'
import { originName, tabOf, useCatalog, useSkills } from './store'
import './skills.css'

const MAX_BUNDLED_SHOWN = 100

const backToCatalog = (): void => go({ screen: 'skills' })

export default function SkillScreen({ skillKey }: { skillKey: string }): ReactElement | null {
  const agents = useApp(({ settings }) => settings.agents)
  const cwd = useSkills((view) => view.cwd)
  const { value: catalog, error: failure } = useCatalog()
  const rows = catalog ? [...catalog.rows, ...catalog.subAgents] : []
  // The path may have become a link to the skill. The address keeps it, since the link may change again.
  const row = rows.find(({ key }) => key === skillKey) ?? rows.find(({ paths }) => paths.includes(skillKey))
  const { value: detail, error } = useAnswer('skills.detail', row && { key: row.key, cwd, agents })
  // A key with a NUL names an entry in a settings file, which is never moved.
  const missing = catalog && !row && !skillKey.includes('\0') ? skillKey : undefined
  const mayHaveMoved = useMoved(missing, (to) => replaceRoute({ screen: 'skill', key: to }))
  const isIndexing = useProjects(({ pending }) => pending > 0)
  if (!row) return failure || (catalog && !mayHaveMoved && !isIndexing) ? <NoSkill cwd={cwd} failure={failure} /> : null

  const { key, name, path, paths, kind, isEntry, plugin, cost, problems, origin } = row
  const copyToMine = (): void => attempt(review(call('skills.planCopy', { keys: [key], to: PERSONAL, moves: false })))
  const renaming = <RenameSkill skillKey={key} name={name} />
  return (
    <>
      <header className="toolbar">
        <button className="link faint" onClick={backToCatalog}>
          Skills
        </button>
        <span className="faint">/</span>
        <h1 className="clip">{name}</h1>
        <Badge tone="quiet">{originName(row)}</Badge>
        <span className="spacer" />
        {!isEntry && (
          <button className="button" onClick={() => openFile(path)}>
            {plugin === undefined ? 'Edit' : 'Open'}
          </button>
        )}
        {kind === 'skill' && plugin !== undefined && (
          <button className="button primary" onClick={copyToMine}>
            Copy to my skills
          </button>
        )}
        {kind === 'skill' && plugin === undefined && (
          <SkillActions
            keys={[key]}
            more={[{ label: 'Rename…', run: () => showDialog(renaming) }]}
            onGone={backToCatalog}
          />
        )}
      </header>
      <div className="split">
        <div className="page skill-page" tabIndex={0}>
          {error && <p className="error">{error}</p>}
          <section aria-label="About">
            <div className="line-up">
              {isEntry ? <PathText>{fromHome(path)}</PathText> : <FileLink path={path}>{fromHome(path)}</FileLink>}
            </div>
            {paths
              .filter((other) => other !== path)
              .slice(0, 10)
              .map((other) => (
                <div key={other} className="line-up faint">
                  <PathText>{`linked from ${fromHome(other)}`}</PathText>
                </div>
              ))}
            {origin && (
              <div className="line-up">
                <span className="faint clip">
                  From {fromHome(origin.source)}
                  {origin.ref && `, at ${origin.ref}`}
                </span>
                <EditedBadge isEdited={origin.isEdited} />
                <button className="button" onClick={() => checkForUpdates([key])}>
                  Check for an update
                </button>
              </div>
            )}
            <p className="faint">
              Its name and description are about {count(cost.always, 'token')}
              {cost.loaded > 0 && `, and all of it ${count(cost.loaded, 'token')} when loaded`}.
            </p>
            {kind === 'skill' && <FormatVerdict problems={problems} />}
          </section>
          {detail && <Verdicts row={row} detail={detail} cwd={cwd} />}
          <Copies row={row} rows={rows.filter((each) => tabOf(each) === tabOf(row))} />
          {detail && <Bundled detail={detail} />}
          <section aria-label="Text">
            {detail &&
              (!isEntry && path.endsWith('.toml') ? (
                <pre className="mono exact-block">{detail.text}</pre>
              ) : (
                <Markdown>{detail.text}</Markdown>
              ))}
          </section>
        </div>
        {!isEntry && plugin === undefined && (
          <Panel name="skill" label="History">
            <h2>History</h2>
            <Timeline path={path} />
          </Panel>
        )}
      </div>
    </>
  )
}

function Verdicts({
  row,
  detail: { verdicts },
  cwd,
}: {
  row: SkillRow
  detail: SkillDetail
  cwd?: string
}): ReactElement {
  const folder = cwd ?? row.folder
  const met = Object.entries(verdicts).filter(([, { state }]) => state !== 'not-searched')
  const others = Object.keys(verdicts).filter((agent) => verdicts[agent]?.state === 'not-searched')
  const howToUse = (agent: string, name: string): string =>
    row.kind === 'sub-agent'
      ? `The model can hand a task to \`${name}\`.`
      : agentInfo(agent).facts.invokeSkill.replaceAll('NAME', () => name)
  const turn = (agent: string, isOn: boolean): void =>
    attempt(review(call(isOn ? 'skills.planTurnOn' : 'skills.planTurnOff', { keys: [row.key], agent, cwd })))
  return (
    <section aria-labelledby="verdicts-heading">
      <h2 id="verdicts-heading">Who gets it</h2>
      <p className="faint">
        {folder ? (
          <Prose>{`When started in \`${fromHome(folder)}\`.`}</Prose>
        ) : (
          'In any project, unless its settings differ or it has one of the same name.'
        )}
      </p>
      <ul className="card">
        {met.map(([agent, { state, listed, isRace, reason, warning, name, entry, tokens, canTurnOff, canTurnOn }]) => (
          <li key={agent} className="verdict">
            <b>{agentInfo(agent).name}</b>
            <span>
              <StateBadge state={state} listed={listed} isRace={isRace} />
            </span>
            <p className="faint">
              <Prose>{reason ?? warning ?? howToUse(agent, name ?? row.name)}</Prose>
            </p>
            {(canTurnOff || canTurnOn) && (
              <button
                className="button plain"
                aria-label={`Turn ${canTurnOn ? 'on' : 'off'} for ${agentInfo(agent).name}`}
                onClick={() => turn(agent, canTurnOn)}
              >
                {canTurnOn ? 'Turn on' : 'Turn off'}
              </button>
            )}
            {entry && (
              <details>
                <summary className="faint">Its entry in the listing, about {count(tokens, 'token')}</summary>
                <pre className="mono exact-block">
                  {entry.split('\n').map((line, at) => (
                    <div key={at}>
                      <ExactText>{line}</ExactText>
                    </div>
                  ))}
                </pre>
              </details>
            )}
          </li>
        ))}
        {others.length > 0 && (
          <li className="faint">
            {row.kind === 'sub-agent'
              ? 'Foreword knows of no way for it to reach'
              : 'Its folder is not searched from here by'}{' '}
            <b>{list(others.map((agent) => agentInfo(agent).name))}</b>.
          </li>
        )}
      </ul>
    </section>
  )
}

function Bundled({ detail: { bundled, trouble } }: { detail: SkillDetail }): ReactElement | null {
  if (bundled.length === 0 && !trouble) return null
  return (
    <section aria-labelledby="bundled-heading">
      <h2 id="bundled-heading">Bundled files</h2>
      <p className="faint">
        <Prose>{trouble ?? 'An agent may run the scripts. Foreword only shows them.'}</Prose>
      </p>
      <ul className="card" hidden={bundled.length === 0}>
        {bundled.slice(0, MAX_BUNDLED_SHOWN).map((file) => (
          <li key={file.path} className="line-up">
            <FileLink path={file.path}>{file.name}</FileLink>
            {file.isScript && <Badge tone="warn">script</Badge>}
            <span className="spacer" />
            <small className="faint">{file.size === undefined ? 'link' : size(file.size)}</small>
          </li>
        ))}
        {bundled.length > MAX_BUNDLED_SHOWN && (
          <li className="faint">and {count(bundled.length - MAX_BUNDLED_SHOWN, 'more file')}</li>
        )}
      </ul>
    </section>
  )
}

function NoSkill({ cwd, failure }: { cwd?: string; failure?: string }): ReactElement {
  const actions = (
    <>
      {cwd && (
        <button className="button primary" onClick={() => useSkills.setState({ cwd: undefined })}>
          Look in all projects
        </button>
      )}
      <button className="button" onClick={backToCatalog}>
        Back to Skills
      </button>
    </>
  )
  return (
    <EmptyState title={cwd || failure ? 'This skill cannot be shown' : 'This skill is gone'} actions={actions}>
      {failure ??
        (cwd
          ? `It is not among the skills of \`${fromHome(cwd)}\`.`
          : 'It was deleted or moved, or its link was removed. History can bring it back.')}
    </EmptyState>
  )
}
