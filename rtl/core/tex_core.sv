// tex_unit as a core for a block design, with AXI on every side.
//
//   s_axis - quads - unit - colors - m_axis
//              |       |
//   s_axil - table   m_axi
//
// Every output is a function of registers alone. Reset is synchronous, and one clock is enough.
module tex_core
  import tex_pkg::*;
  import tex_core_pkg::*;
#(
    // Those of tex_unit, which explains them.
    parameter int unsigned CacheBytes = 16384,
    parameter int unsigned Ways = 4,
    parameter int unsigned Banks = 4,
    parameter logic [1:0] Policy = PolicyLru,
    parameter int unsigned FifoDepth = 128,
    parameter int unsigned MissDepth = 64,
    parameter int unsigned RawBeats = 16,
    parameter int unsigned BusBytes = 32,
    parameter logic [$bits(features_t)-1:0] Features = AllFeatures,
    parameter int unsigned Slots = 4,
    parameter int unsigned MaxSize = 16384,
    parameter int unsigned UsedAddressBits = AddressBits,
    parameter int unsigned UsedCounterBits = CounterBits,

    parameter int unsigned Compact = 0,  // 1 for fixed-point coordinates and 8-bit colours
    parameter int unsigned Lanes = Compact == 1 && Slots < 4 ? Slots : 4,  // pixels a beat
    parameter int unsigned FractionBits = 18,  // of a compact coordinate's 24
    parameter int unsigned Entries = 16,  // in the table: a power of two, 2 to 256
    parameter int unsigned Counting = Compact == 1 ? 0 : 1,  // 1 if the counters can be read

    localparam logic IsCompact = Compact == 1
) (
    // Vivado finds each bus by its names, and is told here that one clock serves them all.
    (* X_INTERFACE_INFO = "xilinx.com:signal:clock:1.0 aclk CLK" *)
    (* X_INTERFACE_PARAMETER =
       "ASSOCIATED_BUSIF s_axis:m_axis:s_axil:m_axi, ASSOCIATED_RESET aresetn" *)
    input logic aclk,
    input logic aresetn,

    // Quads.
    input  logic                                             s_axis_tvalid,
    output logic                                             s_axis_tready,
    input  logic [quad_bits(IsCompact, Lanes, Features)-1:0] s_axis_tdata,
    input  logic [quad_user_bits(IsCompact)-1:0]             s_axis_tuser,
    input  logic                                             s_axis_tlast,

    // Colours.
    output logic                                    m_axis_tvalid,
    input  logic                                    m_axis_tready,
    output logic [color_bits(IsCompact, Lanes)-1:0] m_axis_tdata,
    output logic [color_user_bits(IsCompact)-1:0]   m_axis_tuser,
    output logic                                    m_axis_tlast,

    // Registers. They are whole words, and open to every kind of access.
    // verilator lint_off UNUSEDSIGNAL
    input  logic                           s_axil_awvalid,
    output logic                           s_axil_awready,
    input  logic [RegisterAddressBits-1:0] s_axil_awaddr,
    input  logic [2:0]                     s_axil_awprot,
    input  logic                           s_axil_wvalid,
    output logic                           s_axil_wready,
    input  logic [31:0]                    s_axil_wdata,
    input  logic [3:0]                     s_axil_wstrb,
    output logic                           s_axil_bvalid,
    input  logic                           s_axil_bready,
    output logic [1:0]                     s_axil_bresp,
    input  logic                           s_axil_arvalid,
    output logic                           s_axil_arready,
    input  logic [RegisterAddressBits-1:0] s_axil_araddr,
    input  logic [2:0]                     s_axil_arprot,
    output logic                           s_axil_rvalid,
    input  logic                           s_axil_rready,
    output logic [31:0]                    s_axil_rdata,
    output logic [1:0]                     s_axil_rresp,

    // Texels. There is one ID.
    output logic                       m_axi_arvalid,
    input  logic                       m_axi_arready,
    output logic [0:0]                 m_axi_arid,
    output logic [UsedAddressBits-1:0] m_axi_araddr,
    output logic [7:0]                 m_axi_arlen,
    output logic [2:0]                 m_axi_arsize,
    output logic [1:0]                 m_axi_arburst,
    output logic                       m_axi_arlock,
    output logic [3:0]                 m_axi_arcache,
    output logic [2:0]                 m_axi_arprot,
    output logic [3:0]                 m_axi_arqos,
    input  logic                       m_axi_rvalid,
    output logic                       m_axi_rready,
    input  logic [0:0]                 m_axi_rid,
    input  logic [8*BusBytes-1:0]      m_axi_rdata,
    input  logic [1:0]                 m_axi_rresp,
    input  logic                       m_axi_rlast
    // verilator lint_on UNUSEDSIGNAL
);

  if (Compact > 1 || Counting > 1) begin : g_bad_switch
    $error("Compact and Counting must be 0 or 1");
  end
  if (Lanes != 4 && !(IsCompact && (Lanes == 1 || Lanes == 2))) begin : g_bad_lanes
    $error("Lanes must be 4, or with Compact 1, 2 or 4");
  end
  if (FractionBits > $bits(fixed_t)) begin : g_bad_fraction
    $error("FractionBits must be 0 to 24");
  end
  if (Entries < 2 || Entries > 256 || 2 ** $clog2(Entries) != Entries) begin : g_bad_entries
    $error("Entries must be a power of two, 2 to 256");
  end

  localparam shape_t Shape = '{
      counting: 1'(Counting),
      compact: IsCompact,
      fraction_bits: 5'(FractionBits),
      lanes: 3'(Lanes),
      entries: 9'(Entries)
  };

  logic clk_i, rst_i;

  assign clk_i = aclk;
  assign rst_i = !aresetn;

  logic write_error, table_write_valid, invalidate_valid, invalidate_ready;
  table_write_t table_write;
  logic [Counters-1:0][CounterBits-1:0] counters;
  logic [Counters-1:0][31:0] counter_words;

  always_comb for (int i = 0; i < Counters; i++) counter_words[i] = 32'(counters[i]);

  assign s_axil_wready = s_axil_awready;
  assign s_axil_bresp = {write_error, 1'b0};  // SLVERR or OKAY
  assign s_axil_rresp = '0;

  tex_core_registers #(.Shape(Shape), .Features(Features)) registers (
      .clk_i,
      .rst_i,
      .aw_valid_i(s_axil_awvalid),
      .aw_word_i(s_axil_awaddr[RegisterAddressBits-1:2]),
      .w_valid_i(s_axil_wvalid),
      .w_data_i(s_axil_wdata),
      .w_strb_i(s_axil_wstrb),
      .write_ready_o(s_axil_awready),
      .b_valid_o(s_axil_bvalid),
      .b_ready_i(s_axil_bready),
      .b_error_o(write_error),
      .ar_valid_i(s_axil_arvalid),
      .ar_ready_o(s_axil_arready),
      .ar_word_i(s_axil_araddr[RegisterAddressBits-1:2]),
      .r_valid_o(s_axil_rvalid),
      .r_ready_i(s_axil_rready),
      .r_data_o(s_axil_rdata),
      .table_write_valid_o(table_write_valid),
      .table_write_o(table_write),
      .invalidate_valid_o(invalidate_valid),
      .invalidate_ready_i(invalidate_ready),
      .counters_i(counter_words)
  );

  logic request_valid, request_ready, response_valid, response_ready;
  request_t request;
  // verilator lint_off UNUSEDSIGNAL
  response_t response;  // the top of its tag is not used
  // verilator lint_on UNUSEDSIGNAL

  tex_core_quads #(
      .Features(Features), .Compact(IsCompact), .Lanes(Lanes), .Entries(Entries)
  ) quads (
      .clk_i,
      .rst_i,
      .valid_i(s_axis_tvalid),
      .ready_o(s_axis_tready),
      .data_i(s_axis_tdata),
      .user_i(quad_user_t'(s_axis_tuser)),
      .last_i(s_axis_tlast),
      .table_write_valid_i(table_write_valid),
      .table_write_i(table_write),
      .request_valid_o(request_valid),
      .request_ready_i(request_ready),
      .request_o(request)
  );

  // verilator lint_off UNUSEDSIGNAL
  logic [AddressBits-1:0] address;  // zero above the bits that are used
  // verilator lint_on UNUSEDSIGNAL

  assign m_axi_araddr = UsedAddressBits'(address);
  assign {m_axi_arid, m_axi_arlock, m_axi_arprot, m_axi_arqos} = '0;
  assign m_axi_arcache = 4'b0011;  // normal memory: the fabric may buffer and reshape a burst

  tex_unit #(
      .CacheBytes(CacheBytes),
      .Ways(Ways),
      .Banks(Banks),
      .Policy(Policy),
      .FifoDepth(FifoDepth),
      .MissDepth(MissDepth),
      .RawBeats(RawBeats),
      .BusBytes(BusBytes),
      .Features(Features),
      .Slots(Slots),
      .MaxSize(MaxSize),
      .UsedAddressBits(UsedAddressBits),
      .UsedCounterBits(UsedCounterBits),
      .Compact(Compact),
      .FractionBits(FractionBits)
  ) unit (
      .clk_i,
      .rst_i,
      .request_valid_i(request_valid),
      .request_ready_o(request_ready),
      .request_i(request),
      .response_valid_o(response_valid),
      .response_ready_i(response_ready),
      .response_o(response),
      .invalidate_valid_i(invalidate_valid),
      .invalidate_ready_o(invalidate_ready),
      .ar_valid_o(m_axi_arvalid),
      .ar_ready_i(m_axi_arready),
      .ar_addr_o(address),
      .ar_len_o(m_axi_arlen),
      .ar_size_o(m_axi_arsize),
      .ar_burst_o(m_axi_arburst),
      .r_valid_i(m_axi_rvalid),
      .r_ready_o(m_axi_rready),
      .r_data_i(m_axi_rdata),
      .r_resp_i(m_axi_rresp),
      .r_last_i(m_axi_rlast),
      .counters_o(counters)
  );

  typedef logic [color_user_bits(IsCompact)-1:0] user_t;

  // verilator lint_off UNUSEDSIGNAL
  color_user_t user;  // the compact form has only some of it
  // verilator lint_on UNUSEDSIGNAL
  logic last;

  assign last = response.tag[8];
  assign user = '{
      integers: response.integers,
      mask: response.mask,
      probes: response.probes,
      lod: response.lod,
      error: response.error,
      tag: response.tag[7:0]
  };

  if (IsCompact) begin : g_compact
    tex_core_colors #(
        .Lanes(Lanes), .Bytes(tex_format_pkg::gives_bytes(Features, IsCompact)), .user_t(user_t)
    ) colors (
        .clk_i,
        .rst_i,
        .valid_i(response_valid),
        .ready_o(response_ready),
        .rgba_i(response.rgba),
        .user_i(user_t'(user)),
        .last_i(last),
        .valid_o(m_axis_tvalid),
        .ready_i(m_axis_tready),
        .data_o(m_axis_tdata),
        .user_o(m_axis_tuser),
        .last_o(m_axis_tlast)
    );
  end else begin : g_full
    assign m_axis_tvalid = response_valid;
    assign response_ready = m_axis_tready;
    assign {m_axis_tlast, m_axis_tuser, m_axis_tdata} = {last, user, response.rgba};
  end

endmodule
