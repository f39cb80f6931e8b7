import { useId, type ComponentProps, type ReactElement, type ReactNode } from 'react'
import type { Input } from '../../../shared/api'
import { fromHome } from '../../state/paths'
import { useAnswer } from '../../state/use-answer'
import { Prose } from '../../ui/prose'
import { useDebounced } from '../../ui/use-debounced'
import './pickers.css'

interface Props extends Omit<ComponentProps<'input'>, 'value' | 'onChange'> {
  label: string
  showsLabel?: boolean
  value: string
  onChange: (typed: string) => void
  /** How the text is read. Without it, the owner checks it, and gives any `refusal`. */
  reading?: Omit<Input<'paths.read'>, 'typed'>
  refusal?: string
  /** Stands in the field, after the text. */
  children?: ReactNode
}

/** A field for a path. Under it stands the path that the text comes to, or why it is refused. */
export function PathField({
  label,
  showsLabel,
  value,
  onChange,
  reading,
  refusal,
  children,
  ...input
}: Props): ReactElement {
  const id = useId()
  const typed = useDebounced(value, 250)
  const answer = useAnswer('paths.read', reading && typed.trim() ? { ...reading, typed } : undefined)
  const fault = refusal ?? (typed === value ? answer.error : undefined)
  const full = answer.value ?? answer.earlier
  const meaning = full && full !== typed && (reading?.base ? fromHome(full) : full)
  return (
    <div className="path-field">
      <div className="field" data-refused={fault !== undefined}>
        {showsLabel && <label htmlFor={id}>{label}</label>}
        <input
          id={id}
          className="mono"
          aria-label={label}
          aria-invalid={fault !== undefined}
          aria-describedby={`${id}-note`}
          spellCheck={false}
          value={value}
          onChange={({ target }) => onChange(target.value)}
          {...input}
        />
        {children}
      </div>
      <p id={`${id}-note`} className={fault ? 'refusal' : 'faint'} aria-live="polite">
        {fault ? <Prose>{fault}</Prose> : meaning && `Read as ${meaning}`}
      </p>
    </div>
  )
}
