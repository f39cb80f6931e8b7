import { useState, type ReactElement } from 'react'
import { call } from '../../state/api'
import { Dialog } from '../../ui/dialog'
import { closeDialog, showDialog } from '../../ui/dialogs'
import { Select } from '../../ui/select'
import { useAction } from '../../ui/use-action'
import { review } from '../changes/review'

const ENCODINGS = [
  ['', 'Choose an encoding'],
  ['windows-1252', 'Western European (Windows-1252, Latin-1)'],
  ['windows-1250', 'Central European (Windows-1250)'],
  ['windows-1251', 'Cyrillic (Windows-1251)'],
  ['koi8-r', 'Cyrillic (KOI8-R)'],
  ['windows-1253', 'Greek (Windows-1253)'],
  ['windows-1254', 'Turkish (Windows-1254)'],
  ['windows-1255', 'Hebrew (Windows-1255)'],
  ['windows-1256', 'Arabic (Windows-1256)'],
  ['windows-1257', 'Baltic (Windows-1257)'],
  ['gb18030', 'Simplified Chinese (GB 18030, GBK)'],
  ['big5', 'Traditional Chinese (Big5)'],
  ['shift_jis', 'Japanese (Shift JIS)'],
  ['euc-jp', 'Japanese (EUC-JP)'],
  ['euc-kr', 'Korean (EUC-KR)'],
  ['macintosh', 'Mac Roman'],
  ['utf-16le', 'UTF-16, little-endian'],
  ['utf-16be', 'UTF-16, big-endian'],
] as const

/** Converts a file to UTF-8, and first asks for its encoding if no byte-order mark states it. */
export async function convert(path: string): Promise<void> {
  const obstacle = await call('files.encodingTrouble', { path })
  if (obstacle?.trouble === 'unmarked') showDialog(<ChooseEncoding path={path} />)
  else await review(call('files.planConvert', { path }))
}

function ChooseEncoding({ path, tried = '' }: { path: string; tried?: string }): ReactElement {
  const [encoding, setEncoding] = useState(tried)
  const { run, isBusy, error } = useAction()
  const chooseAgain = (): void => showDialog(<ChooseEncoding path={path} tried={encoding} />)
  return (
    <Dialog
      title="Convert to UTF-8"
      about="The file does not state its encoding. Choose the one that it was saved in, and check the text in the review."
      actions={
        <button className="button primary" disabled={isBusy || encoding === ''}>
          Review
        </button>
      }
      error={error}
      onClose={closeDialog}
      onSubmit={() =>
        run((signal) => review(call('files.planConvert', { path, encoding }, { signal }), undefined, chooseAgain))
      }
    >
      <Select<string> label="Encoding" options={ENCODINGS} value={encoding} onChange={setEncoding} />
    </Dialog>
  )
}
