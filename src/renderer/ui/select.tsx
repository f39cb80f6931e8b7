import type { ReactElement } from 'react'

interface Props<Value extends string> {
  label: string
  options: readonly (readonly [value: Value, text: string])[]
  value: Value
  isDisabled?: boolean
  onChange: (value: Value) => void
}

export function Select<Value extends string>({
  label,
  options,
  value,
  isDisabled,
  onChange,
}: Props<Value>): ReactElement {
  return (
    <select
      className="select shrinks"
      aria-label={label}
      value={value}
      disabled={isDisabled}
      onChange={({ target }) => onChange(target.value as Value)}
    >
      {/* An address can name what is no longer on offer. The first option must not stand in for it. */}
      {value !== '' && !options.some(([each]) => each === value) && <option value={value}>{value}</option>}
      {options.map(([each, text]) => (
        <option key={each} value={each}>
          {text}
        </option>
      ))}
    </select>
  )
}
