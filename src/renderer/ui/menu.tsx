import { Ellipsis } from 'lucide-react'
import { ContextMenu, DropdownMenu } from 'radix-ui'
import type { ReactElement } from 'react'

interface MenuItem {
  label: string
  run: () => void
  hint?: string
  isDangerous?: boolean
}

/** False stands for an item that does not apply. */
export type MenuItems = readonly (MenuItem | false | undefined)[]

function Items({ items, as: Item }: { items: MenuItems; as: typeof DropdownMenu.Item }): ReactElement {
  return (
    <>
      {items.map(
        (item, index) =>
          item && (
            <Item key={index} data-dangerous={item.isDangerous} onSelect={item.run}>
              {item.label}
              {item.hint && <kbd>{item.hint}</kbd>}
            </Item>
          ),
      )}
    </>
  )
}

interface Props {
  label: string
  items: MenuItems
  align?: 'start' | 'end'
  /** For items that put the focus somewhere themselves. */
  keepsFocusAway?: boolean
  /** The button that opens it; three dots if there is none. */
  children?: ReactElement
}

export function Menu({ label, items, align = 'end', keepsFocusAway, children }: Props): ReactElement {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        {children ?? (
          <button type="button" className="button plain" aria-label={label}>
            <Ellipsis size={15} />
          </button>
        )}
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className="popup menu"
          align={align}
          onCloseAutoFocus={(event) => keepsFocusAway && event.preventDefault()}
          sideOffset={4}
          collisionPadding={12}
        >
          <Items items={items} as={DropdownMenu.Item} />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  )
}

export function WithContextMenu({ items, children }: { items: MenuItems; children: ReactElement }): ReactElement {
  return (
    <ContextMenu.Root modal={false}>
      <ContextMenu.Trigger asChild>{children}</ContextMenu.Trigger>
      <ContextMenu.Portal>
        <ContextMenu.Content className="popup menu" collisionPadding={12}>
          <Items items={items} as={ContextMenu.Item} />
        </ContextMenu.Content>
      </ContextMenu.Portal>
    </ContextMenu.Root>
  )
}
