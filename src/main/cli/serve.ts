import { startServices } from '../engine/services'
import { startServer } from '../web/server'
import { placeAt } from './context'
import { printLines } from './output'

export async function serve(folder: string | undefined, { port = 0 }: { port?: number } = {}): Promise<void> {
  const services = startServices({ folder: folder === undefined ? undefined : placeAt(folder).cwd })
  const address = await startServer(services, port).catch(async (error: unknown) => {
    await services.stop()
    throw error
  })
  printLines([`Foreword is at ${address}`])
}
