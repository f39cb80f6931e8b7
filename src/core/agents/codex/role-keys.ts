// The keys that Codex accepts at the top of a role's file, by the type of their value.
const KEYS: Record<string, string> = {
  text: `name description developer_instructions approval_policy approvals_reviewer chatgpt_base_url
    cli_auth_credentials_store compact_prompt default_permissions experimental_compact_prompt_file file_opener
    forced_chatgpt_workspace_id forced_login_method instructions js_repl_node_path log_dir mcp_oauth_callback_url
    mcp_oauth_credentials_store model model_auto_compact_token_limit_scope model_catalog_json model_instructions_file
    model_provider model_reasoning_effort model_reasoning_summary model_verbosity openai_base_url oss_provider
    personality plan_mode_reasoning_effort profile review_model sandbox_mode service_tier sqlite_home web_search`,
  'a number': `background_terminal_max_timeout mcp_oauth_callback_port model_auto_compact_token_limit
    model_context_window project_doc_max_bytes tool_output_token_limit`,
  'true or false': `allow_login_shell check_for_update_on_startup disable_paste_burst
    experimental_use_unified_exec_tool hide_agent_reasoning include_apps_instructions
    include_collaboration_mode_instructions include_environment_context include_permissions_instructions
    show_raw_agent_reasoning suppress_unstable_features_warning`,
  'a list': `forced_chatgpt_workspace_id js_repl_node_module_dirs nickname_candidates notify
    project_doc_fallback_filenames project_root_markers`,
  'a table': `agents analytics approval_policy apps audio auto_review browser_use computer_use desktop features feedback
    ghost_snapshot history hooks marketplaces mcp_servers memories model_providers notice otel permissions plugins
    profiles projects realtime sandbox_workspace_write shell_environment_policy skills tool_suggest tools tui
    windows`,
}

/** Any other text under these keys drops the role. The choices are those in Codex's docs. */
export const CHOICES = new Map([
  ['sandbox_mode', ['read-only', 'workspace-write', 'danger-full-access']],
  ['approval_policy', ['untrusted', 'on-failure', 'on-request', 'never']],
])

export const KEY_TYPES = new Map<string, string[]>()
for (const [type, keys] of Object.entries(KEYS)) {
  for (const key of keys.split(/\s+/)) KEY_TYPES.set(key, [...(KEY_TYPES.get(key) ?? []), type])
}
