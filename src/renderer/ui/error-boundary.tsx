import { Component, type ReactNode } from 'react'
import { EmptyState } from './empty-state'

/** Keeps a fault in one screen from blanking the window. */
export class ErrorBoundary extends Component<{ children: ReactNode; onError?: () => void }, { error?: Error }> {
  override state: { error?: Error } = {}

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error }
  }

  override componentDidCatch(): void {
    this.props.onError?.()
  }

  override render(): ReactNode {
    if (!this.state.error) return this.props.children
    const retry = (
      <button className="button" onClick={() => this.setState({ error: undefined })}>
        Try again
      </button>
    )
    return (
      <EmptyState title="This screen could not be shown" actions={retry} isError>
        {`Your files are untouched. The error was: ${this.state.error.message}`}
      </EmptyState>
    )
  }
}
