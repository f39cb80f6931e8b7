appId: dev.foreword.app
productName: Foreword
directories:
  output: dist
  buildResources: resources
# Every dependency is bundled into out/.
files:
  - out/**
  - '!out/**/*.cache'
  - package.json
npmRebuild: false
linux:
  executableName: foreword
  category: Development
