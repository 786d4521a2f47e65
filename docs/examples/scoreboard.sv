// A bench that sends random quads through tex_unit, with the C model as its scoreboard over DPI-C.
// With +corrupt its memory returns a wrong bit, which the scoreboard must catch.
module scoreboard;
  import tex_pkg::*;

  localparam int Side = 32, Quads = 2000, BusBytes = 32;
  localparam features_t Features = '{anisotropy: 1, default: 0};

  import "DPI-C" function chandle model_open(int side, bit [Side*Side-1:0][31:0] texels);
  import "DPI-C" function int unsigned model_word(chandle model, int unsigned address);
  import "DPI-C" function void model_sample(chandle model, bit [1:0][3:0][31:0] coords,
                                            output bit [3:0][3:0][31:0] rgba, output shortint lod);

  chandle model;
  initial begin
    bit [Side*Side-1:0][31:0] texels;
    for (int i = 0; i < Side * Side; i++) texels[i] = $urandom;
    model = model_open(Side, texels);
  end

  logic clk = 0, rst = 1;
  always #1 clk <= !clk;
  always_ff @(posedge clk) rst <= 0;

  logic request_ready, response_valid, ar_valid, r_ready;
  logic [AddressBits-1:0] ar_addr;
  logic [7:0] ar_len;
  logic [8*BusBytes-1:0] r_data;
  request_t request = random_request();
  response_t response;
  int sent = 0, received = 0, beats = 0;
  int unsigned address;
  wire request_valid = !rst && sent < Quads;

  tex_unit #(
      .BusBytes(BusBytes),
      .Features(Features)
  ) unit (
      .clk_i(clk), .rst_i(rst),
      .request_valid_i(request_valid), .request_ready_o(request_ready), .request_i(request),
      .response_valid_o(response_valid), .response_ready_i(1'b1), .response_o(response),
      .invalidate_valid_i(1'b0), .invalidate_ready_o(),
      .ar_valid_o(ar_valid), .ar_ready_i(beats == 0), .ar_addr_o(ar_addr), .ar_len_o(ar_len),
      .ar_size_o(), .ar_burst_o(),
      .r_valid_i(beats != 0), .r_ready_o(r_ready), .r_data_i(r_data), .r_resp_i(2'b00),
      .r_last_i(beats == 1),
      .counters_o()
  );

  // The descriptors say what scoreboard.c sets through the API.
  function automatic request_t random_request();
    request_t made = '0;
    made.texture.complete = 1;
    made.texture.format = FmtRgba8;
    made.texture.width = size_t'(Side);
    made.texture.height = size_t'(Side);
    made.texture.depth = 1;
    made.texture.last_level = 4'($clog2(Side));
    made.texture.swizzle = {SwizzleA, SwizzleB, SwizzleG, SwizzleR};
    made.sampler.mag_linear = 1;
    made.sampler.min_linear = 1;
    made.sampler.mip = MipLinear;
    made.sampler.max_anisotropy_log2 = 4 << 11;
    made.sampler.min_lod = 16'sh8000;
    made.sampler.max_lod = 16'sh7fff;
    made.quad.mask = 15;
    for (int axis = 0; axis < 2; axis++) begin  // floats from 1 to 2.5
      float_t start = 32'h3f80_0000 + $urandom % (1 << 23);
      float_t dx = $urandom % (1 << 20), dy = $urandom % (1 << 20);
      made.quad.coords[axis] = {start + dx + dy, start + dy, start + dx, start};
    end
    return made;
  endfunction

  // The memory serves one burst at a time.
  always_ff @(posedge clk) begin
    automatic int unsigned next = address;
    if (!rst && beats == 0 && ar_valid) begin
      next = 32'(ar_addr);
      beats <= 32'(ar_len) + 1;
    end else if (beats != 0 && r_ready) begin
      next += BusBytes;
      beats <= beats - 1;
    end
    address <= next;
    for (int word = 0; word < BusBytes / 4; word++)
      r_data[32*word+:32] <= model_word(model, next + 4 * word) ^ 32'($test$plusargs("corrupt"));
  end

  // Responses come in order, so the expected ones wait in a queue.
  typedef struct packed {
    bit [3:0][3:0][31:0] rgba;
    shortint lod;
  } result_t;
  result_t expected[Quads];

  always @(posedge clk) begin
    if (request_valid && request_ready) begin
      automatic bit [3:0][3:0][31:0] rgba;
      automatic shortint lod;
      model_sample(model, request.quad.coords[1:0], rgba, lod);
      expected[sent] <= '{rgba, lod};
      request <= random_request();
      sent <= sent + 1;
    end
    if (!rst && response_valid) begin
      if ({response.rgba, response.lod} != expected[received])
        $fatal(1, "quad %0d differs from the model", received);
      received <= received + 1;
    end
    if (received == Quads) begin
      $display("%0d quads equal the model", received);
      $finish;
    end
    if ($time > 200 * Quads) $fatal(1, "the unit hangs");
  end
endmodule
