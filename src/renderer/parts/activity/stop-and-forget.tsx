import type { ReactElement } from 'react'
import { answerConsent } from '../../state/activity'
import { Ask } from '../../ui/ask'
import { showDialog } from '../../ui/dialogs'

export function StopAndForget(): ReactElement {
  const question = (
    <Ask
      title="Stop reading transcripts, and forget?"
      about="Foreword deletes everything that it collected from them, and reads none until you allow it again. The transcripts themselves stay as they are."
      action="Stop and forget"
      isDangerous
      onAnswer={() => answerConsent(false)}
    />
  )
  return (
    <button className="button" onClick={() => showDialog(question)}>
      Stop and forget…
    </button>
  )
}
