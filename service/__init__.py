"""The service: storage, rooms, tables, the bot, the web server and the command line."""
