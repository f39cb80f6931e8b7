import { ToggleGroup } from 'radix-ui'
import type { ReactElement } from 'react'

interface Props<Value extends string> {
  label: string
  options: Record<Value, string>
  value: Value
  onChange: (value: Value) => void
}

/** A row of buttons of which one is on. */
export function Choice<Value extends string>({ label, options, value, onChange }: Props<Value>): ReactElement {
  return (
    <ToggleGroup.Root
      type="single"
      className="choice"
      aria-label={label}
      value={value}
      onValueChange={(next) => next && onChange(next as Value)}
    >
      {Object.entries<string>(options).map(([option, text]) => (
        <ToggleGroup.Item key={option} value={option}>
          {text}
        </ToggleGroup.Item>
      ))}
    </ToggleGroup.Root>
  )
}
