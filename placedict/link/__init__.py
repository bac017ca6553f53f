"""Which place a mention means. Tagging, discovery and review all ask."""
