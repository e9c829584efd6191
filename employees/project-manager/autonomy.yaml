routes:
  brief: [lead.slack, lead.email]
