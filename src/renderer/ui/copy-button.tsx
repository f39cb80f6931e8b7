import { useEffect, useState, type ReactElement } from 'react'

export function CopyButton({ text, label }: { text: string; label: string }): ReactElement {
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
    <button className="button plain" aria-label={label} disabled={text === ''} onClick={copy}>
      <span aria-live="polite">{outcome ?? 'Copy'}</span>
    </button>
  )
}
