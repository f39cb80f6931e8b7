import type { ReactElement } from 'react'
import { splitInvisibles } from './invisibles'

/** Text with its invisible characters made visible. */
export function ExactText({ children }: { children: string }): ReactElement {
  return (
    <>
      {splitInvisibles(children).map(({ text, mark }, index) =>
        mark ? (
          <span key={index} className={text === '\r' ? 'invisible-mark faint' : 'invisible-mark'} title={mark.title}>
            {mark.symbol}
          </span>
        ) : (
          text
        ),
      )}
    </>
  )
}
