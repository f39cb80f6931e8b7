// Languages whose one tool has a command for nearly every task.
import { valueAt } from '../../formats/json'
import { parseToml } from '../../formats/toml'
import { hasAny, plainText, type Manifest } from './manifest'

export const cargoToml: Manifest = {
  names: ['Cargo.toml'],
  commands(text, { files, folder }) {
    const { value, error } = parseToml(text)
    if (error !== undefined) return { error }
    const [crate, workspace, bins] = ['package', 'workspace', 'bin'].map((key) => valueAt(value, key))
    if (!crate && !workspace) return { error: 'it has neither `[package]` nor `[workspace]`' }
    const all = workspace ? ' --workspace' : ''
    const hasOneProgram = Array.isArray(bins) ? bins.length === 1 : hasAny(files, folder, ['src/main.rs'])
    return {
      value: {
        install: 'cargo fetch',
        build: `cargo build${all}`,
        test: `cargo test${all}`,
        lint: `cargo clippy${all}`,
        format: workspace ? 'cargo fmt --all' : 'cargo fmt',
        typecheck: `cargo check${all}`,
        dev: hasOneProgram || valueAt(crate, 'default-run') ? 'cargo run' : undefined,
      },
    }
  },
}

const GOLANGCI = ['yml', 'yaml', 'toml', 'json'].map((ending) => `.golangci.${ending}`)

export const goMod: Manifest = {
  names: ['go.mod'],
  commands(text, { files, folder, upward }) {
    if (!/^[ \t]*module\b/m.test(text)) return { error: 'it has no `module` line' }
    const main = plainText(files.text(files.path.join(folder, 'main.go')) ?? '')
    return {
      value: {
        install: 'go mod download',
        build: 'go build ./...',
        test: 'go test ./...',
        lint: upward.some((above) => hasAny(files, above, GOLANGCI)) ? 'golangci-lint run' : 'go vet ./...',
        format: 'go fmt ./...',
        dev: /^package main\b/m.test(main) ? 'go run .' : undefined,
      },
    }
  },
}
