// Every script of a contestant's tablet, which the server sends as one file, since in heats a whole
// room loads it at once. Each module listens on the document, so frames need no wiring. The socket
// comes after those that listen for frames, since it announces the first as it loads.

import "../live/taps.js";
import "./awake.js";
import "./dialogs.js";
import "./hand.js";
import "./notices.js";
import "./peek.js";
import "./sending.js";
import "./slide.js";
import "../live/identify.js";
import "../live/clock.js";
import "../live/regions.js";
import "../live/socket.js";
import "../sound/sound.js";
