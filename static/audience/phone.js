// Every script of a guest's phone, which the server sends as one file. The socket comes last, since
// it announces the first frame as it loads.

import "../overlay/count.js";
import "../live/regions.js";
import "../live/clock.js";
import "./answers.js";
import "./early.js";
import "../heats/seat.js";
import "../live/socket.js";
