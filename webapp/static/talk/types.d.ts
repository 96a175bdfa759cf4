// Written by `python -m scripts.page_types` from the server's structs. Don't edit it.

export interface Greeting {
  type: "talk";
  you: string;
  phrases: string[];
  emotes: string[];
  muted: string[];
}

export interface Online {
  type: "online";
  people: string[];
}

export interface Said {
  type: "said";
  table: string;
  person: string;
  name: string;
  line: string;
}

export interface VoicesChanged {
  type: "voices";
  room: string;
  owner: string;
}
