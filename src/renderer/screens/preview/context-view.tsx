import { Tabs } from 'radix-ui'
import type { ReactElement } from 'react'
import type { AgentContext, Measured } from '../../../core'
import type { Input } from '../../../shared/api'
import { about, ROUGH } from '../../../shared/context'
import { yourRun } from '../../parts/activity/words'
import { Rough } from '../../parts/preview/rough'
import { PartsBar, PartsKey } from '../../parts/preview/startup'
import { Warning } from '../../parts/preview/warning'
import { useActivityAnswer } from '../../state/activity'
import { agentInfo } from '../../state/app'
import { showContext, usePreview } from '../../state/preview'
import { useAnswer } from '../../state/use-answer'
import { EmptyState } from '../../ui/empty-state'
import { count, list, number } from '../../ui/format'
import { Prose } from '../../ui/prose'
import { Stale } from '../../ui/stale'
import { ContextTable } from './context-table'
import './context-view.css'

/** What fills each agent's window at the start. */
export function ContextView({
  question,
  cwd,
}: {
  question: Input<'preview.context'>
  cwd: string
}): ReactElement | null {
  const { value, earlier, error, isPending } = useAnswer('preview.context', question)
  const wanted = usePreview((state) => state.contextOf)
  const contexts = value ?? earlier ?? []
  const chosen = contexts.find(({ agent }) => agent === wanted) ?? contexts[0]
  const lastRuns = useActivityAnswer('activity.measured', { cwd: question.cwd, agents: question.agents }).value
  const measured = isPending ? undefined : lastRuns?.find(({ run }) => run.agent === chosen?.agent)
  if (error)
    return (
      <EmptyState title="The context cannot be shown" isError>
        {error}
      </EmptyState>
    )
  if (!chosen) return null

  const most = Math.max(1, ...contexts.map(({ tokens }) => tokens))
  return (
    <Stale when={isPending}>
      <Tabs.Root className="context" orientation="vertical" value={chosen.agent} onValueChange={showContext}>
        <Tabs.List aria-label="Tokens at the start, by agent">
          {contexts.map(({ agent, tokens, parts, isRough }) => (
            <Tabs.Trigger key={agent} value={agent}>
              <span className="clip">{agentInfo(agent).name}</span>
              <span className="figure faint">
                {number(tokens)}
                <Rough of={{ isRough }} />
              </span>
              <PartsBar parts={parts} most={most} />
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        <Tabs.Content key={chosen.agent} value={chosen.agent}>
          <Picture context={chosen} measured={measured} />
          {chosen.warnings.map((text) => (
            <Warning key={text} text={text} />
          ))}
          <ContextTable context={chosen} cwd={cwd} measured={measured} />
        </Tabs.Content>
      </Tabs.Root>
    </Stale>
  )
}

function Picture({ context, measured }: { context: AgentContext; measured?: Measured }): ReactElement {
  const { agent, tokens, parts, notCounted, isRough } = context
  const { name } = agentInfo(agent)
  return (
    <header>
      <h2>
        {name} starts with {tokens > 0 ? `${about({ isRough })} ${count(tokens, 'token')}` : 'no text'} from your disk
      </h2>
      {tokens > 0 && <PartsBar parts={parts} most={tokens} />}
      {tokens > 0 && <PartsKey parts={parts} />}
      <p className="faint">
        {isRough && `${ROUGH} `}
        <Prose>{notCounted}</Prose>
      </p>
      {!!measured?.sizes.length && <Added {...measured} />}
    </header>
  )
}

function Added({ run, sizes }: Measured): ReactElement {
  const total = sizes.reduce((sum, { tokens }) => sum + tokens, 0)
  const each = sizes.map(
    ({ kind, name, tokens }) => `${number(tokens)} from ${kind === 'hook' ? 'the hook' : 'the MCP server'} \`${name}\``,
  )
  return (
    <p>
      Measured in {yourRun(run)}: about {count(total, 'token')} more, with <Prose>{list(each)}</Prose>.
    </p>
  )
}
