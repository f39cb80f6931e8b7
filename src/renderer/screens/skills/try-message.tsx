import { useRef, useState, type KeyboardEvent, type ReactElement } from 'react'
import { agentInfo } from '../../state/app'
import { useAnswer } from '../../state/use-answer'
import { Prose } from '../../ui/prose'
import { Stale } from '../../ui/stale'

const MAX_SUGGESTIONS = 12

/** A message as an agent that expands skills would send it. */
export function TryMessage({ agent, cwd }: { agent: string; cwd?: string }): ReactElement {
  const { name, skillTrigger = '' } = agentInfo(agent)
  const box = useRef<HTMLTextAreaElement>(null)
  const [{ message, caret }, setTyped] = useState({ message: '', caret: 0 })
  const [highlighted, setHighlighted] = useState(0)
  const { value, earlier, error, isPending } = useAnswer('skills.tryMessage', { agent, cwd, message })
  // Asked apart from the message, so that Tab never has to wait for the answer to the last keystroke.
  const names = useAnswer('skills.tryMessage', { agent, cwd, message: '' }).value?.names

  const word = message.slice(0, caret).split(/\s/).at(-1) ?? ''
  const begun = word.startsWith(skillTrigger) ? word.slice(skillTrigger.length) : undefined
  const suggestions =
    begun === undefined
      ? []
      : (names ?? []).filter((each) => each.toLowerCase().startsWith(begun.toLowerCase())).slice(0, MAX_SUGGESTIONS)
  const current = suggestions[highlighted % suggestions.length]

  const read = ({ value: text, selectionStart }: HTMLTextAreaElement): void =>
    setTyped({ message: text, caret: selectionStart })
  function take(skill: string): void {
    box.current?.setRangeText(`${skill} `, caret - (begun?.length ?? 0), caret, 'end')
    box.current?.focus()
    if (box.current) read(box.current)
    setHighlighted(0)
  }
  function onKeyDown(event: KeyboardEvent): void {
    if (!current || event.shiftKey || !['Tab', 'ArrowDown', 'ArrowUp'].includes(event.key)) return
    event.preventDefault()
    if (event.key === 'Tab') take(current)
    else setHighlighted(highlighted + (event.key === 'ArrowDown' ? 1 : suggestions.length - 1))
  }
  return (
    <div className="page">
      <section>
        <h2>Your message to {name}</h2>
        <p className="faint">
          <Prose>{`Type \`${skillTrigger}\` to list the skills, and Tab to pick one. ${cwd ? '' : 'Choose a folder above to include a project’s. '}Nothing is sent anywhere.`}</Prose>
        </p>
        <textarea
          ref={box}
          className="text-box message-box mono"
          aria-label="Message"
          rows={4}
          maxLength={100_000}
          autoFocus
          onChange={({ currentTarget }) => read(currentTarget)}
          onSelect={({ currentTarget }) => read(currentTarget)}
          onKeyDown={onKeyDown}
        />
        <div className="line-up wraps suggestions" role="group" aria-label="Matching skills">
          {suggestions.map((skill) => (
            <button key={skill} className="button mono" aria-pressed={skill === current} onClick={() => take(skill)}>
              {skill}
            </button>
          ))}
          {names && begun !== undefined && suggestions.length === 0 && (
            <span className="faint">No skill’s name starts with that.</span>
          )}
        </div>
      </section>
      <section aria-labelledby="sent-heading">
        <h2 id="sent-heading">What goes out</h2>
        {error && <p className="error">{error}</p>}
        <Stale when={isPending}>
          {(value ?? earlier)?.cuts.map((cut) => (
            <p key={cut} className="warning" role="note">
              <Prose>{cut}</Prose>
            </p>
          ))}
          <pre className="mono exact-block">{(value ?? earlier)?.sent || '\u00a0'}</pre>
        </Stale>
      </section>
    </div>
  )
}
