import { Search } from 'lucide-react'
import type { ReactElement } from 'react'

interface Props {
  label: string
  value: string
  onChange: (value: string) => void
  width?: number
  autoFocus?: boolean
}

export function SearchField({ label, value, onChange, width = 170, autoFocus }: Props): ReactElement {
  return (
    <label className="field shrinks" style={{ width }}>
      <Search size={14} />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        value={value}
        maxLength={2000}
        autoFocus={autoFocus}
        onChange={({ target }) => onChange(target.value)}
      />
    </label>
  )
}
