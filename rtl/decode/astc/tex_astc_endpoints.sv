// A partition's two colours, from its values. model/format/astc/endpoints.c explains the LDR modes.
// Latency 2; enable_i[n] loads stage n + 1.
module tex_astc_endpoints
  import tex_astc_pkg::*;
#(
    parameter bit Hdr = 1'b1,
    parameter bit FourPairs = 1'b1  // only the first two partitions can have eight values
) (
    input  logic            clk_i,
    input  logic [1:0]      enable_i,
    input  astc_profile_e   profile_i,
    input  astc_mode_e      mode_i,
    input  astc_values_t    values_i,
    output astc_ramp_t      ramp_o
);

  typedef logic signed [9:0] channel_t;  // from -32 to 318, until it is clamped

  // Stage 1: each channel's pair of values gives a first endpoint, and a second that may be a base
  // and a difference. Luma is worked out in red's place.

  logic [3:0][7:0] first1_q;
  logic [2:0][7:0] scaled1_q;
  channel_t [3:0] second1_q;
  logic falls1_q, is_luma1_q, is_scaled1_q, is_ordered1_q, is_opaque1_q, is_ldr1_q;
  astc_profile_e profile1_q;

  always_ff @(posedge clk_i) begin
    if (enable_i[0]) begin
      automatic astc_values_t v = values_i;
      automatic logic is_luma = mode_i < ModeRgbScale;
      automatic logic is_scaled = mode_i inside {ModeRgbScale, ModeRgbScaleAlpha};
      automatic logic has_offset = mode_i[0];  // among the LDR modes
      automatic logic [3:0][1:0][7:0] pairs =
          {is_luma ? v[3:2] : is_scaled ? v[5:4] : v[7:6], v[5:0]};
      automatic logic signed [10:0] rise = '0;
      for (int c = 0; c < 4; c++) begin
        automatic logic [7:0] low = pairs[c][0], high = pairs[c][1];
        automatic logic [7:0] base = {high[7], low[7:1]};
        automatic logic signed [6:0] difference = {high[6], high[6:1]};
        if (c == 0 && mode_i == ModeLumaOffset)
          {base, difference} = {high[7:6], low[7:2], 1'b0, high[5:0]};
        first1_q[c] <= has_offset ? base : low;
        second1_q[c] <= has_offset ? channel_t'(base) + channel_t'(difference) :
                        {2'b0, is_scaled && c < 3 ? v[c] : high};
        if (c < 3) begin
          scaled1_q[c%3] <= 8'(16'(v[c]) * 16'(v[3]) >> 8);
          rise += (has_offset ? 11'($signed(high[6:1])) : 11'(high)) - (has_offset ? '0 : 11'(low));
        end
      end
      falls1_q <= rise < 0;
      {is_luma1_q, is_scaled1_q, profile1_q} <= {is_luma, is_scaled, profile_i};
      is_ordered1_q <= !is_luma && !is_scaled;
      is_opaque1_q <=
          mode_i inside {ModeLuma, ModeLumaOffset, ModeRgbScale, ModeRgb, ModeRgbOffset};
      is_ldr1_q <= !mode_i[1] || is_scaled;
    end
  end

  astc_endpoints_t hdr;

  if (Hdr) begin : g_hdr
    tex_astc_hdr_endpoints #(.FourPairs(FourPairs)) u_hdr (
        .clk_i, .enable_i, .mode_i, .values_i, .endpoints_o(hdr)
    );
  end else begin : g_no_hdr
    logic unused_without_hdr;
    assign unused_without_hdr = FourPairs;
    assign hdr = '0;
  end

  // Stage 2: with the brighter endpoint first, the two change places, and red and green move
  // halfway to blue.

  function automatic logic [7:0] clamp(channel_t value);
    return value[9] ? '0 : value[8] ? '1 : value[7:0];
  endfunction

  function automatic channel_t halfway(channel_t a, channel_t b);
    return channel_t'((11'(a) + 11'(b)) >>> 1);
  endfunction

  localparam astc_color_t Error = astc_error_color(1'b0);
  localparam astc_endpoints_t Magenta = '{ends: {2{Error.channels}}, scales: Error.scales};

  astc_endpoints_t ldr2_q;
  logic takes_hdr2_q;

  always_ff @(posedge clk_i) begin
    if (enable_i[1]) begin
      automatic channel_t [1:0][3:0] given;
      automatic astc_endpoints_t made = '{scales: '{default: ScaleUnorm}, default: '0};
      for (int c = 0; c < 4; c++) {given[1][c], given[0][c]} = {second1_q[c], 10'(first1_q[c])};
      for (int e = 0; e < 2; e++)
        for (int c = 0; c < 4; c++) begin
          automatic channel_t value = is_luma1_q && c < 3 ? given[e][0] : given[e][c];
          if (is_scaled1_q && e == 0 && c < 3) value = 10'(scaled1_q[c%3]);
          if (is_ordered1_q && falls1_q)
            value = c < 2 ? halfway(given[1-e][c], given[1-e][2]) : given[1-e][c];
          made.ends[e][c] = is_opaque1_q && c == 3 ? '1 : {2{clamp(value)}};
        end
      ldr2_q <= is_ldr1_q ? made : Magenta;
      // An sRGB byte becomes the middle of the range that it stands for, in alpha too.
      if (profile1_q == AstcSrgb)
        for (int n = 0; n < 8; n++) ldr2_q.ends[n/4][n%4][7:0] <= 8'h80;
      takes_hdr2_q <= Hdr && profile1_q == AstcHdr && !is_ldr1_q;
    end
  end

  assign ramp_o = astc_ramp_of(takes_hdr2_q ? hdr : ldr2_q);

endmodule
