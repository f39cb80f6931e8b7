appId: dev.foreword.app
productName: Foreword
directories:
  output: dist
  buildResources: resources
# Every dependency is bundled into out/.
files:
  - out/**
  - package.json
npmRebuild: false
linux:
  executableName: foreword
  category: Development
