# The app as the tests drive it. Releases are built from electron-builder.release.yml, which adds the fuses.
appId: dev.foreword.app
productName: Foreword
artifactName: ${name}-${version}-${os}-${arch}.${ext}
directories:
  output: dist
  buildResources: resources
# Every dependency is bundled into out/.
files:
  - out/**
  - '!out/**/*.cache'
  - resources/window-icon.png
  - package.json
npmRebuild: false
# The app never looks for updates.
publish: null
linux:
  target: [AppImage, deb]
  executableName: foreword
  category: Development
  # Icon themes have no folder for a PNG as large as the one that the other systems need.
  icon: resources/icon.svg
  maintainer: The Foreword authors
  syncDesktopName: true
mac:
  target:
    - target: dmg
      arch: [arm64, x64]
  # As Electron 44 and later need.
  minimumSystemVersion: '13.0'
  category: public.app-category.developer-tools
  icon: resources/icon.png
  # Signed ad hoc, without which Apple silicon runs nothing. The hardened runtime needs a real certificate.
  identity: '-'
  hardenedRuntime: false
  # The Dock's icon takes only what is declared. `Alternate` leaves folders to the Finder.
  extendInfo:
    CFBundleDocumentTypes:
      - CFBundleTypeName: Folder
        CFBundleTypeRole: Viewer
        LSHandlerRank: Alternate
        LSItemContentTypes: [public.folder]
win:
  target: nsis
  icon: resources/icon.png
nsis:
  oneClick: false
  allowToChangeInstallationDirectory: true
