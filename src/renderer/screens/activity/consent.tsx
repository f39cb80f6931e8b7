import { Check, X } from 'lucide-react'
import type { ReactElement } from 'react'
import type { ActivityStatus } from '../../../shared/activity'
import { answerConsent } from '../../state/activity'
import { useAction } from '../../ui/use-action'
import { Sources } from './transcripts-view'

const TAKEN = [
  'Each run’s agent, version, folder, time and file name',
  'The guidance that was sent, with secrets masked',
  'The names of the skills, commands and sub-agents that were offered or used',
  'The size of what hooks and MCP servers added',
]
const NOT_TAKEN = ['Your prompts', 'The agent’s replies', 'The output of tools and commands']

/** The one question, before anything is read. */
export function Consent({ status }: { status: ActivityStatus }): ReactElement {
  const { run, isBusy, error } = useAction()
  const isUnasked = status.consent === 'unasked'
  function answer(isGiven: boolean): void {
    // The button goes away, and would take the focus with it.
    document.querySelector('main')?.focus()
    run(() => answerConsent(isGiven))
  }
  return (
    <div className="page asking">
      <section aria-labelledby="consent-heading">
        <h2 id="consent-heading">
          {isUnasked ? 'May Foreword read your agents’ transcripts?' : 'Foreword is not reading your transcripts'}
        </h2>
        <p className="faint">
          Agents keep a transcript of each run on this machine. From those, Foreword can check its preview against what
          was really sent, and show which skills you pay for and never use.
        </p>
        <div className="card terms">
          <div>
            <h3>Collected</h3>
            <ul>
              {TAKEN.map((text) => (
                <li key={text}>
                  <Check size={14} aria-hidden /> {text}
                </li>
              ))}
            </ul>
          </div>
          <div>
            <h3>Never shown, logged or stored</h3>
            <ul>
              {NOT_TAKEN.map((text) => (
                <li key={text}>
                  <X size={14} aria-hidden /> {text}
                </li>
              ))}
            </ul>
          </div>
        </div>
        <p className="faint">
          Nothing leaves this machine, and no transcript is changed. What is collected is kept in Foreword’s data
          folder, until you choose “Stop and forget” here or in Settings.
        </p>
        <div className="line-up">
          <button className="button primary" disabled={isBusy} onClick={() => answer(true)}>
            Read my transcripts
          </button>
          {isUnasked && (
            <button className="button" disabled={isBusy} onClick={() => answer(false)}>
              No, thanks
            </button>
          )}
        </div>
        {error && (
          <p className="error" role="alert">
            {error}
          </p>
        )}
      </section>
      <Sources title="Where it would look" sources={status.sources} />
    </div>
  )
}
