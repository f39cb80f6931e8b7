import { useEffect, type ComponentType, type ReactElement } from 'react'
import { create } from 'zustand'

export interface OnDemand<Props> {
  (props: Props): ReactElement | undefined
  /** Once this has ended, the component is drawn at once. Never rejects: a failure is thrown where it is drawn. */
  load: () => Promise<void>
}

/** A component whose code is loaded when it is first drawn. Behind `lazy`, React would hold it back for 300 ms. */
export function onDemand<Props extends object>(
  importIt: () => Promise<{ default: ComponentType<Props> }>,
): OnDemand<Props> {
  const useCode = create<{ Loaded?: ComponentType<Props>; failure?: Error }>(() => ({}))
  const load = (): Promise<void> =>
    importIt().then(
      (module) => useCode.setState({ Loaded: module.default }),
      (failure: Error) => useCode.setState({ failure }),
    )
  function Component(props: Props): ReactElement | undefined {
    const { Loaded, failure } = useCode()
    useEffect(() => void (Loaded ?? load()), [Loaded])
    if (failure) throw failure
    return Loaded && <Loaded {...props} />
  }
  return Object.assign(Component, { load })
}
