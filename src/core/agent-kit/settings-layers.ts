// Settings that are spread over several files, of which a later one wins.
import { valueAt } from '../formats/json'

export interface Layer {
  path: string
  values: unknown
  /** Why it does not count. */
  untrusted?: string
}

/** The value in each layer that counts and has one, the weakest first. */
export function settingsIn<L extends Layer>(layers: readonly L[], ...keys: string[]): (L & { value: unknown })[] {
  return layers.flatMap((layer) => {
    const value = layer.untrusted ? undefined : valueAt(layer.values, ...keys)
    return value === undefined ? [] : [{ ...layer, value }]
  })
}

/** The value that wins, with the layer that sets it. */
export function settingIn<L extends Layer>(
  layers: readonly L[],
  ...keys: string[]
): (L & { value: unknown }) | undefined {
  return settingsIn(layers, ...keys).at(-1)
}
