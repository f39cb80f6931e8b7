import path from 'node:path'

/** `out/`. Every chunk of the main build is written directly to `out/main`, so this holds wherever the code lands. */
export const BUILD_FOLDER = path.join(__dirname, '..')
