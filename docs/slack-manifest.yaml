display_information:
  name: Cadre
  description: Ask your AI employees, and approve their work.
features:
  bot_user:
    display_name: Cadre
    always_online: true
  app_home:
    messages_tab_enabled: true
    messages_tab_read_only_enabled: false
oauth_config:
  scopes:
    bot:
      # To post, and to find a message whose sending was cut off.
      - chat:write
      - im:write
      - im:history
      - channels:history
      - groups:history
      # To hear a question, mark it, and tell who asked and who else can read the channel.
      - app_mentions:read
      - reactions:write
      - users:read
      - channels:read
      - groups:read
      # Optional: follow-ups in group messages. Remove message.mpim with it.
      - mpim:history
      # Optional: attachments, where Slack is also a source.
      - files:read
settings:
  socket_mode_enabled: true
  event_subscriptions:
    bot_events:
      - app_mention
      - message.im
      - message.channels
      - message.groups
      - message.mpim
  interactivity:
    is_enabled: true
