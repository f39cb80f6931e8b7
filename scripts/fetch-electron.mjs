// Part of `npm start`. If the download fails, the command that follows says so and serves the app instead.
import { downloadElectron, hasDisplay } from './electron.mjs'

if (hasDisplay) downloadElectron()
