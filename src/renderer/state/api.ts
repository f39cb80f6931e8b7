import type { Bridge, DesktopBridge, Reply } from '../../shared/api'
import { createClient } from './client'
import { webBridge } from './web-bridge'

const desktop = (window as { foreword?: DesktopBridge }).foreword
const bridge: Bridge = desktop
  ? { ...desktop, call: async (...call) => JSON.parse(await desktop.call(...call)) as Reply }
  : webBridge()

const client = createClient(bridge)

export const call = client.call
export const on = client.on
export const slowCalls = client.slowCalls

export function pathOfDropped(file: File): string | undefined {
  return bridge.pathOf?.(file) || undefined
}

/** Puts a fault of the page in the log file. */
export function reportFault(fault: unknown): void {
  void bridge.call('app.log', { text: String(fault instanceof Error ? fault.stack : fault).slice(0, 10_000) })
}
