import { useEffect, useState, type ReactElement } from 'react'

interface Props {
  text: string
  label: string
  /** A full button with the label on it, in place of a quiet “Copy”. */
  showsLabel?: boolean
}

export function CopyButton({ text, label, showsLabel }: Props): ReactElement {
  const [outcome, setOutcome] = useState<string>()
  useEffect(() => {
    const timer = outcome ? setTimeout(() => setOutcome(undefined), 1500) : undefined
    return () => clearTimeout(timer)
  }, [outcome])

  function copy(): void {
    navigator.clipboard.writeText(text).then(
      () => setOutcome('Copied'),
      () => setOutcome('Not allowed'),
    )
  }
  return (
    <button
      type="button"
      className={showsLabel ? 'button' : 'button plain'}
      aria-label={label}
      disabled={text === ''}
      onClick={copy}
    >
      <span aria-live="polite">{outcome ?? (showsLabel ? label : 'Copy')}</span>
    </button>
  )
}
